import type { MessageRule } from '../../rule';

export const runtimeRules: MessageRule[] = [
  {
    code: 'shape-outside-profile',
    role: 'cause',
    summary: "An input's shape is outside the range that the engine was built for",
    patterns: [
      /maximum dimension in profile is (?<max>\d+), minimum dimension in profile is (?<min>\d+), but supplied dimension is (?<given>\d+)/,
      /does not satisfy any optimization profile|profileM(?:ax|in)Dims\.d\[i\]/,
    ],
    trailers: [/Tensor '(?<layer>[^']+)' has invalid shape/],
    title: ({ min, max, given }) =>
      given
        ? `An input has size ${given}, and the engine was built for ${min} to ${max}`
        : "An input's shape is outside the range that the engine was built for",
    cause: 'An engine takes only shapes between the min and max of its optimisation profile.',
    advice: [
      'Resize or split the input, or rebuild with a wider range',
      { text: 'The range comes from the maximum batch size and lengths given to the build', only: ['tensorrt-llm'] },
    ],
    example:
      '[E] [TRT] Error Code 3: API Usage Error (Parameter check failed, condition: satisfyProfile Runtime dimension does not satisfy any optimization profile.)',
  },
  {
    code: 'static-dimension-mismatch',
    role: 'cause',
    summary: 'An input differs in a dimension that is fixed in the engine',
    patterns: [/Static dimension mismatch|engineDims\.d\[i\] == dim\w+\.d\[i\]/],
    cause: 'Only dimensions that were dynamic at build time can change.',
    advice: ["Give the input the engine's size, or rebuild with that axis dynamic"],
    example:
      '[E] [TRT] Error Code 3: API Usage Error (condition: engineDims.d[i] == dims.d[i] Static dimension mismatch while setting input shape.)',
  },
  {
    code: 'tensor-address-not-set',
    role: 'cause',
    summary: 'A tensor has no buffer',
    patterns: [
      /(?:Address is not set for input|Neither address or allocator is set for output) tensor (?<tensor>\S+?)\.?(?:\s|$)/,
    ],
    title: ({ tensor }) => `No buffer was set for the tensor ${tensor}`,
    cause: '`enqueueV3` takes no list of bindings, so each input and output needs its address beforehand.',
    advice: ['Call `setTensorAddress` (`set_tensor_address` in Python) for every input and output'],
    example:
      '[E] [TRT] IExecutionContext::enqueueV3: Error Code 3: API Usage Error (Address is not set for input tensor image. Call setInputTensorAddress.)',
  },
  {
    code: 'default-stream',
    role: 'advice',
    summary: 'Inference runs on the default CUDA stream, which costs time',
    patterns: [/Using default stream in enqueue/],
    cause: 'On the default stream TensorRT has to synchronise more often.',
    advice: ['Create a stream of your own and pass it to the enqueue call'],
    example:
      '[W] [TRT] Using default stream in enqueueV3() may lead to performance issues. Please use non-default stream instead.',
  },
  {
    code: 'logger-differs',
    role: 'noise',
    summary: 'A second logger was ignored',
    patterns: [/The logger passed into \w+ differs from one already/],
    cause: 'TensorRT keeps one logger per process, and the first stays in use.',
    advice: [],
    example:
      '[W] [TRT] The logger passed into createInferRuntime differs from one already provided for an existing builder, runtime, or refitter.',
  },
];
