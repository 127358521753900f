import type { MessageRule } from '../../rule';
import { afterLoading, raised } from './examples';

/** Programs that run an engine from a configuration file, so that their users change no code. */
export const robotAndCameraRules: MessageRule[] = [
  {
    code: 'frigate-without-tensorrt',
    role: 'cause',
    splitFrom: 'python-exception',
    summary: 'This Frigate has no TensorRT',
    patterns: [/TensorRT libraries not found, \w+ detector not present/],
    cause: "Frigate's standard image does not include it.",
    advice: [
      'Use the image whose tag ends in `-tensorrt`, or the one for your JetPack, and give the container the GPU',
    ],
    example: raised('AssertionError: TensorRT libraries not found, tensorrt detector not present'),
  },
  {
    code: 'isaac-binding-name',
    role: 'cause',
    summary: 'The Isaac ROS node was given a tensor name that the engine does not have',
    patterns: [/Failed to get binding index for (?<side>input|output) (?<tensor>\S+) in model/],
    title: ({ side, tensor }) => `The engine has no ${side} named ${tensor}`,
    cause: "The node's binding names must be those of the model, and the engine file may be left from another model.",
    advice: [
      'Correct `input_binding_names` and `output_binding_names`',
      'Delete the engine, or set `force_engine_update`',
    ],
    example: afterLoading('Failed to get binding index for input picture in model berry.plan'),
  },
  {
    code: 'detector-buffers-failed',
    role: 'consequence',
    splitFrom: 'python-exception',
    summary: 'The detector could not set its engine up',
    patterns: [/Error: fail to allocate CUDA resources/],
    cause:
      'It says this for any exception while it makes the context and the buffers. Likely the engine did not load, or has a dynamic shape.',
    advice: [
      'Read the exception or the TensorRT error above',
      "Delete the engine, and make it again here with the project's own script, with a fixed batch of 1",
    ],
    example: raised('RuntimeError: fail to allocate CUDA resources'),
  },
];
