import type { MessageRule } from '../../rule';
import { byWording } from './evidence';
import { afterLoading, raised } from './examples';

export const jetsonInferenceRules: MessageRule[] = [
  {
    code: 'jetson-model-not-found',
    role: 'cause',
    general: true,
    summary: 'jetson-inference cannot find the model',
    patterns: [
      /error: {1,4}model file '(?<file>[^'\n]{0,400})' was not found/,
      /model format '\w+' not supported by jetson-inference|invalid built-in (?:network|model) was requested|couldn't find built-in \w+ model/,
    ],
    title: ({ file }) => `jetson-inference cannot find the model${file ? ` ${file}` : ' that was named'}`,
    cause:
      'The path or name is wrong, or a built-in model was not downloaded. A path is taken from the folder that the program runs in.',
    advice: [
      'Give the whole path with its suffix, and check that any shell variable in it is set',
      'For a built-in model, run `tools/download-models.sh`, or update jetson-inference',
    ],
    example: "error:  model file 'networks/berry.onnx' was not found.",
    moreExamples: ["[TRT]    model format 'custom' not supported by jetson-inference"],
  },
  {
    code: 'jetson-layer-not-found',
    role: 'cause',
    summary: 'The model has no input or output of the name that jetson-inference expects',
    patterns: [
      /failed to find requested (?<side>input|output) layer (?<tensor>\S+) in network/,
      /failed to retrieve tensor for (?<side>[Oo]utput) "(?<tensor>[^"]+)"/,
    ],
    title: ({ side = '', tensor }) => `The model has no ${side.toLowerCase()} named ${tensor}`,
    cause: 'jetson-inference uses the names of its built-in models unless it is given others.',
    advice: [
      "Pass the model's own names in the `input-blob` option and in `output-blob`, or `output-cvg` and `output-bbox` for detectNet",
    ],
    example: '[TRT]    failed to find requested input layer data in network',
    moreExamples: ['[TRT]    failed to retrieve tensor for Output "ripeness"'],
  },
  {
    code: 'jetson-network-failed',
    role: 'consequence',
    general: true,
    summary: 'jetson-inference could not load its network',
    splitFrom: 'python-exception',
    patterns: [/Net -- failed to initialize|failed to load \w{1,20}Net model|jetson\.inference -- \w+ failed to load/],
    cause:
      'The reason is in the [TRT] lines above. Most often the model file is missing, or its input and output names were not given.',
    advice: [
      'Read the first error above this line',
      "Check the model's path, and delete the `.engine` file beside it after a JetPack upgrade",
    ],
    example: afterLoading('detectnet:  failed to load detectNet model'),
  },
  {
    code: 'jetson-labels-mismatch',
    role: 'cause',
    summary: "The labels file does not have one line for each of the model's classes",
    patterns: [/didn't load expected number of class descriptions +\((?<lines>\d+) of (?<classes>\d+)\)/],
    title: ({ lines, classes }) => `The labels file has ${lines} classes, but the model has ${classes}`,
    cause: 'Likely the file has blank or extra lines, or the model or its cached engine is from another training run.',
    advice: [
      'Use the labels file that was saved with this model',
      'Export the model again, and delete the `.engine` file beside it',
    ],
    example: "imageNet -- didn't load expected number of class descriptions  (5 of 3)",
  },
  {
    code: 'jetson-call-failed',
    role: 'consequence',
    splitFrom: 'python-exception',
    summary: 'A call of jetson-inference failed',
    patterns: [
      /(?<what>jetson\.(?:inference|utils) -- [^\n]{0,80}(?:encountered an error|failed to (?:parse|create|capture|open))[^\n]{0,80})/,
    ],
    title: ({ what = '' }) => what,
    cause:
      "The network did not run. Likely the image is empty, or the model's inputs and outputs are not those that this class expects.",
    advice: [
      'Read the [TRT] and [cuda] lines above',
      "Try the same model and options with jetson-inference's own program",
    ],
    refine: byWording(
      [
        /failed to parse/,
        {
          cause: 'This version of the bindings does not take these arguments.',
          advice: ["Pass a custom model's options as a list in `argv`, or update jetson-inference"],
        },
      ],
      [
        /jetson\.utils/,
        {
          cause: 'The camera, the file or the display could not be used. That is not TensorRT.',
          advice: ['Try the same source and output with `video-viewer`, and read the [gstreamer] lines above'],
        },
      ],
    ),
    example: afterLoading(raised('Exception: jetson.inference -- detectNet.Detect() encountered an error')),
  },
];
