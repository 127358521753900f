import type { MessageRule } from '../../rule';

export const quantizationRules: MessageRule[] = [
  {
    code: 'qdq-nonzero-zero-point',
    role: 'cause',
    stage: 'import',
    summary: 'The model is quantized asymmetrically',
    patterns: [/shiftIsAllZeros\(zeroPoint\)/],
    cause: 'On the GPU, TensorRT takes only zero points of 0.',
    advice: ['Quantize again with symmetric, signed INT8 for both activations and weights'],
    example: '[E] [TRT] Assertion failed: shiftIsAllZeros(zeroPoint): Non-zero zero point is not supported.',
  },
  {
    code: 'qdq-unsupported-input',
    role: 'cause',
    summary: 'A dequantize node has an input of a type that TensorRT does not take',
    patterns: [/(?:^|[ (])(?<layer>[^\s(]{1,500}): only activation types allowed as input to this layer/],
    cause: 'This has been seen where a bias was quantized to INT32.',
    advice: ['Leaving biases in floating point when you quantize will likely fix it'],
    example: '[E] [TRT] fc.bias_DequantizeLinear: only activation types allowed as input to this layer.',
  },
];
