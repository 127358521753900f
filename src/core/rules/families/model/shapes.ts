import { foldConstants, tryNewerRelease } from '../../common-advice';
import type { MessageRule } from '../../rule';

export const shapeRules: MessageRule[] = [
  {
    code: 'reshape-volume-mismatch',
    role: 'cause',
    summary: 'A reshape would change the number of elements',
    patterns: [
      /IShuffleLayer (?<layer>.{1,500}?): reshap.{0,500}?would change volume (?<from>\d+) to (?<to>\d+)/,
      /IShuffleLayer (?<layer>.{1,500}?): reshap/,
      /reshape (?:would change|changes) volume|reshape wildcard -1 has no integer solution|RESHAPE_ZERO_IS_PLACEHOLDER|Shape Error in \S*executeReshape/,
    ],
    evidence: ['shapes-auto-overridden'],
    title: ({ from, to }) =>
      from ? `A reshape would turn ${from} elements into ${to}` : 'A reshape does not fit its input',
    cause:
      'At this input shape the reshape has the wrong number of elements. A size was likely frozen when the model was exported.',
    advice: [
      'Make the reshape use the sizes of its input, and export again',
      'Or build for the shape that the model was exported with',
    ],
    example:
      '[E] [TRT] IShuffleLayer flatten: reshaping failed for tensor: pooled reshape would change volume 512 to 128',
  },
  {
    code: 'broadcast-mismatch',
    role: 'cause',
    summary: 'The operands of an elementwise layer have incompatible shapes',
    patterns: [
      /IElementWiseLayer (?<layer>.{1,500}?): broadcast dimensions must be conformable/,
      /(?:^|[ (])(?<layer>[^\s(]{1,500}): (?:dimensions not compatible for elementwise|elementwise inputs must have same dimensions)/,
      /broadcast dimensions must be conformable|elementwise inputs must have same dimensions|dimensions not compatible for elementwise/,
    ],
    evidence: ['shapes-auto-overridden'],
    cause: 'The two operands differ in a dimension where neither is 1. Why they do depends on the model.',
    advice: [
      'Run the ONNX model in ONNX Runtime at the same input shape, to tell a faulty model from a TensorRT limit',
    ],
    example: '[E] [TRT] IElementWiseLayer /neck/Add: broadcast dimensions must be conformable',
  },
  {
    code: 'shape-tensor-rank',
    role: 'cause',
    stage: 'build',
    summary: 'A shape tensor is reshaped to more than one dimension',
    patterns: [/applied to shape tensor must have 0 or 1 reshape dimensions/],
    cause: 'TensorRT 6 to 8.2 refuse this in shape computations. No fix is confirmed; those below are likely to help.',
    advice: [foldConstants, tryNewerRelease],
    example:
      '[E] [TRT] Reshape_3: IShuffleLayer applied to shape tensor must have 0 or 1 reshape dimensions: dimensions were [-1,2]',
  },
  {
    code: 'tensor-volume-limit',
    role: 'cause',
    summary: 'A tensor has too many elements',
    patterns: [
      /tensor volume exceeds \S+ dimensions are (?<shape>\[[^\]]*\])/,
      /tensor volume exceeds|exceeds the maximum element count of/,
    ],
    title: ({ shape }) => `A tensor${shape ? ` of shape ${shape}` : ''} has 2^31 elements or more`,
    cause:
      'TensorRT limits the size of one tensor. Version 10 lifts that for some operators, but not for convolutions.',
    advice: ['Lower the largest batch size, resolution or token count'],
    example: '[E] [TRT] scores: tensor volume exceeds 2147483647, dimensions are [64,8192,8192]',
  },
  {
    code: 'unused-input',
    role: 'noise',
    summary: 'No output depends on an input',
    patterns: [/Unused Input: (?<input>\S+)/, /Input Tensor (?<input>\S+) is unused or used only at compile-time/],
    distinct: 'input',
    title: ({ input }) => `No output depends on the input ${input}`,
    cause:
      'The input stays in the engine but is never read. TensorRT-LLM builds do this with `position_ids` as a rule.',
    advice: [],
    example: '[W] [TRT] Unused Input: lengths',
  },
];
