import type { MessageRule } from '../../rule';

export const onnxRuntimeRules: MessageRule[] = [
  {
    code: 'ort-no-shape',
    role: 'cause',
    summary: 'A tensor that enters TensorRT has no shape',
    patterns: [/TensorRT input: (?<layer>\S+) has no shape specified/],
    title: ({ layer }) => `The tensor ${layer} has no shape recorded in the model`,
    cause:
      'ONNX Runtime split the model between providers, and TensorRT needs the shape of each tensor that enters its part.',
    advice: ["Run ONNX Runtime's `symbolic_shape_infer.py` on the model"],
    example:
      '[ONNXRuntimeError] : 1 : FAIL : TensorRT input: gate_out has no shape specified. Please run shape inference on the onnx model first.',
  },
  {
    code: 'ort-provider-load-failed',
    role: 'cause',
    recoverable: true,
    summary: 'ONNX Runtime could not load its TensorRT provider',
    patterns: [
      /Failed to load library \S*providers_tensorrt\.so with error: (?<library>[^\s:]+)/,
      /LoadLibrary failed with error \d+ .{0,400}providers_tensorrt\.dll/,
      /Please install TensorRT libraries/,
    ],
    title: ({ library }) =>
      `ONNX Runtime could not load its TensorRT provider${library ? `: ${library} is missing` : ''}`,
    cause:
      'The provider needs particular major versions of TensorRT and CUDA. The program often goes on without TensorRT.',
    advice: ['Install the versions that this ONNX Runtime was built for, and add their folder to the library path'],
    example:
      'Failed to load library libonnxruntime_providers_tensorrt.so with error: libnvinfer.so.10: cannot open shared object file',
  },
  {
    code: 'ort-provider-fallback',
    role: 'advice',
    summary: 'ONNX Runtime goes on with other providers',
    patterns: [/^Falling back to (?<providers>\[[^\]]{0,200}ExecutionProvider[^\]]{0,200}\]) and retrying/],
    event: 'fell-back',
    general: true,
    title: ({ providers }) => `ONNX Runtime fell back to ${providers}`,
    cause:
      'A provider failed, so the session runs on the next ones. The results are right, but TensorRT does not speed them up.',
    advice: ['Read the "EP Error" just above for the reason'],
    example: "[I] [TRT] Loaded engine size: 3 MiB\nFalling back to ['CPUExecutionProvider'] and retrying.",
  },
];
