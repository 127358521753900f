import { tryNewerRelease } from '../../common-advice';
import type { MessageRule } from '../../rule';

export const modelFileRules: MessageRule[] = [
  {
    code: 'onnx-file-unreadable',
    role: 'cause',
    stage: 'import',
    summary: 'The file is missing or is not an ONNX model',
    patterns: [
      /Error parsing text-format \S*ModelProto: .{0,200}has no field named "(?<word>\w+)"/,
      /Error parsing text-format \S*ModelProto/,
      /(?:is not a regular file|Could not open file):? (?<path>\S+)/,
      /Failed to parse ONNX model from file:? (?<path>\S*)/,
      /Failed to parse the ONNX model/,
    ],
    title: ({ path }) => `${path || 'The model file'} is missing or is not a readable ONNX model`,
    cause: 'The parser could not read the file as an ONNX protobuf.',
    advice: [
      {
        text: 'The file starts with the word "version", so it is likely a Git LFS pointer: run `git lfs pull`',
        when: (_, { word }) => word === 'version',
      },
      "Check the path and the file's size, and download or export the model again",
    ],
    example: '[E] [TRT] ModelImporter.cpp:688: Failed to parse ONNX model from file: nets/berry.onnx',
  },
  {
    code: 'weights-type-unsupported',
    role: 'cause',
    stage: 'import',
    summary: 'A weight has a data type that the parser does not take',
    patterns: [/Found unsupported datatype \((?<type>\d+)\) when importing initializer: (?<name>\S+)/],
    title: ({ type, name }) => `The weight ${name} has ONNX data type ${type}, which this parser does not take`,
    cause: "The number is a value of ONNX's `TensorProto.DataType`: 11 is double, and 16 is bfloat16.",
    advice: ['Export the model with float32 or float16 weights', tryNewerRelease],
    example: '[E] [TRT] Found unsupported datatype (16) when importing initializer: stem.weight',
  },
  {
    code: 'external-weights-missing',
    role: 'cause',
    stage: 'import',
    summary: "A file with the model's weights cannot be opened",
    patterns: [
      /(?:onnx2trt_utils|WeightsContext)\.cpp:\d+: Failed to open file: (?<path>\S+)/,
      /Failed to read weights from external file: (?<path>\S+)/,
      /Failed to import initializer/,
      /Relative paths to parent \(\.\.\/\) are not allowed/,
    ],
    title: ({ path }) => `The model's external weights${path ? ` in ${path}` : ''} could not be read`,
    cause: 'Large models keep their weights in files beside the `.onnx`, and the parser could not open one.',
    advice: [
      'Keep the weight files in the same folder as the model',
      {
        text: 'Pass the path and not the bytes, which likely lets the parser find them: `parser.parse_from_file(path)`',
        only: ['python'],
      },
    ],
    example: '[E] [TRT] onnx2trt_utils.cpp:1310: Failed to open file: decoder.weight',
  },
];
