import { foldConstants, tryNewerRelease } from '../../common-advice';
import { checkInOnnxRuntime, type Meaning } from './wording';

/** What the ONNX parser's own checks mean. They are tried on the operator, the importer's name and the reason. */
export const PARSER_REASONS: Meaning[] = [
  {
    words: /[Tt]raining[ _]?[mM]ode|is_test/,
    cause: 'The model was exported in training mode, which TensorRT does not run.',
    advice: ['Call `model.eval()`, and export again'],
  },
  {
    words: /plugin was not found in the plugin registry/,
    cause: "The parser imports this operator through one of NVIDIA's stock plugins, and those are not registered.",
    advice: ['Call `trt.init_libnvinfer_plugins(logger, "")`, or `initLibNvInferPlugins` in C++, before parsing'],
  },
  {
    words: /!isDynamic\(|(?:not support|with) dynamic (?:inputs?|shapes?)/,
    cause: 'This release takes the operator only in part when its input shapes or values are dynamic.',
    advice: ['Export with fixed shapes', foldConstants, tryNewerRelease],
  },
  {
    words: /Attribute not found|\bopset\b|getOpsetVersion/,
    cause: 'The node is likely written for another opset than this parser expects.',
    advice: ['Export with an opset that this release supports, such as 13 for TensorRT 8.0', tryNewerRelease],
  },
  {
    words: /Error Code \d+: |Invalid Node - \S*$/,
    cause:
      'TensorRT refused the layer that the parser made of this node, likely for the shapes or types of its inputs.',
    advice: [checkInOnnxRuntime, foldConstants, tryNewerRelease],
  },
  {
    words: /(?:\b|import|check)(?:Resize|Upsample)\b/,
    cause: "This release's Resize lacks the interpolation mode, coordinate mode or option that the node uses.",
    advice: [
      'Resize with nearest or linear interpolation, on height and width only and without antialiasing, and export again',
      tryNewerRelease,
    ],
  },
  {
    words: /(?:\b|import|check)Pad\b/,
    cause:
      'The parser does not take this kind of padding. Before 8.2 it pads only with zeros, and only the last two axes.',
    advice: [tryNewerRelease, foldConstants, 'Or write the padding as a concatenation'],
  },
  {
    words: /(?:\b|import|check)GridSample\b/,
    cause: "This release's GridSample takes only 4-D tensors and some modes, and the input is likely 5-D.",
    advice: ['Rewrite the sampling with 4-D tensors, or use a plugin for 3-D grid sampling', tryNewerRelease],
  },
  {
    words: /(?:\b|import|check)(?:If|Loop|Scan)\b/,
    cause: 'TensorRT supports control flow only in part: types and shapes must agree between branches and iterations.',
    advice: [foldConstants, 'Export by tracing, with the loop unrolled or the branch decided'],
  },
  {
    words: /(?:\b|import|check)(?:LSTM|GRU|RNN)\b/,
    cause: 'The recurrent layer uses an option that this parser lacks.',
    advice: ['Use the default activations and layout, the same in both directions, and export again', tryNewerRelease],
  },
  {
    words: /(?:\b|import|check)(?:Conv|ConvTranspose|\w{0,15}Pool)\b/,
    cause:
      "The node's rank, channels, padding or dilation is not one that the parser takes, or does not fit the tensor that reaches it.",
    advice: ['Check that the input is NCHW, with the channels that the model expects', foldConstants, tryNewerRelease],
  },
  {
    words: /importInput|importModel.{0,200}is_tensor\(\)/s,
    cause: 'An input or output of the graph has no usable shape or type, or an output is a constant.',
    advice: [
      'Look at them with `polygraphy inspect model`, and export with a full shape for each input',
      tryNewerRelease,
    ],
  },
];
