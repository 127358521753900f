import { rebuildHere } from '../../common-advice';
import type { MessageRule } from '../../rule';

const findSecondInstall =
  'Look for a second TensorRT on the library path, such as one from pip beside one from apt or a container';

export const engineFileRules: MessageRule[] = [
  {
    code: 'engine-version-mismatch',
    role: 'cause',
    stage: 'load',
    summary: 'The engine was built by another TensorRT version',
    patterns: [
      /Version tag does not match\. Note: Current Version: (?<here>\d+), Serialized Engine Version: (?<built>\d+)/,
      /Version tag does not match/,
    ],
    title: ({ here, built }) =>
      `The engine was built by another TensorRT version${here ? ` (format ${built}, and this one reads ${here})` : ''}`,
    cause: 'An engine loads only in the version that built it. The numbers are format tags, not release numbers.',
    advice: [rebuildHere, findSecondInstall],
    example:
      '[E] [TRT] Serialization assertion stdVersionRead == serializationVersion failed.Version tag does not match. Note: Current Version: 236, Serialized Engine Version: 232',
  },
  {
    code: 'engine-library-mismatch',
    role: 'cause',
    stage: 'load',
    summary: 'The engine was built by another TensorRT release',
    patterns: [
      /not compatible with this version of TensorRT, expecting library version (?<here>[\d.]+) got (?<built>[\d.]+)/,
      /engine plan file is not compatible with this version of TensorRT/,
    ],
    title: ({ here, built }) =>
      here
        ? `The engine was built by TensorRT ${built}, but this is ${here}`
        : 'The engine was built by another TensorRT release',
    cause:
      'Even the patch level must match. This is typical when the serving container differs from the one that built the engine.',
    advice: [
      {
        text: 'Version 0.0.0 likely means that the file was written in text mode: write it as binary',
        when: (_, { built }) => !!built?.startsWith('0.0.0'),
      },
      rebuildHere,
    ],
    example:
      '[E] [TRT] The engine plan file is not compatible with this version of TensorRT, expecting library version 8.6.1.6 got 8.5.3.1, please rebuild.',
  },
  {
    code: 'engine-magic-tag',
    role: 'cause',
    stage: 'load',
    summary: 'The file is not an engine that this TensorRT knows',
    patterns: [/Magic tag does not match|magicTag == rt::kPLAN_MAGIC_TAG/],
    cause:
      'The file does not begin like an engine. It may be an ONNX model, an engine of a newer version, or one with a header before it.',
    advice: [
      'Check that the path names an engine and not the model',
      'Ultralytics puts a length and JSON before the engine: strip them, or load it through Ultralytics',
      rebuildHere,
    ],
    example: '[E] [TRT] Serialization assertion magicTagRead == kMAGIC_TAG failed.Magic tag does not match',
  },
  {
    code: 'engine-wrong-gpu',
    role: 'cause',
    stage: 'load',
    summary: 'The engine was built for another GPU',
    patterns: [/incompatible device, expecting compute (?<here>\d+\.\d+) ?got compute (?<built>\d+\.\d+)/],
    title: ({ here, built }) => `This engine was built for compute ${built}, but this GPU is ${here}`,
    cause: 'An engine holds kernels for one GPU architecture.',
    advice: [rebuildHere, 'On a machine with several GPUs, check CUDA_VISIBLE_DEVICES'],
    example:
      '[E] [TRT] 6: The engine plan file is generated on an incompatible device, expecting compute 8.7 got compute 8.9, please rebuild.',
  },
  {
    code: 'engine-cross-device',
    role: 'advice',
    summary: 'The engine was built on a different model of GPU',
    patterns: [/Using an engine plan file across different models of devices/],
    cause:
      'The architecture is the same, so it loads, but it was tuned elsewhere. The warning sometimes appears on the same device too.',
    advice: ['Rebuild on this device if the engine is slow or misbehaves'],
    example:
      '[W] [TRT] Using an engine plan file across different models of devices is not recommended and is likely to affect performance or even cause errors.',
  },
  {
    code: 'engine-file-io',
    role: 'cause',
    summary: 'The engine file could not be read or written',
    patterns: [
      /(?:Cannot open|Error opening|Error loading) engine file: ?(?<path>\S*)/,
      /Saving engine to file failed/,
    ],
    title: ({ path }) => `The engine file ${path ? `${path} ` : ''}could not be read or written`,
    cause: 'The path does not exist, or may not be used.',
    advice: ['Check that the folder exists, that you may write to it, and that the disk is not full'],
    example: '[E] [TRT] Cannot open engine file: out/berry.plan',
  },
];
