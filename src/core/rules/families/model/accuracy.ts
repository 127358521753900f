import type { MessageRule } from '../../rule';

export const accuracyRules: MessageRule[] = [
  {
    code: 'accuracy-mismatch',
    role: 'cause',
    summary: 'The outputs differ from the reference',
    patterns: [
      /^FAILED \| (?:Output: '(?<output>[^']*)' \| )?Difference exceeds tolerance \((?<tolerance>[^)]*)\)/,
      /Accuracy validation FAILED/,
    ],
    trailers: [/^FAILED \| Mismatched outputs/],
    title: ({ output, tolerance }) =>
      `${output ? `The output ${output} differs` : 'The outputs differ'} from the reference${tolerance ? ` by more than ${tolerance}` : ''}`,
    cause:
      'The engine ran, but its results are outside the tolerance. One of 1e-05 is likely tighter than FP16 can meet.',
    advice: [
      { text: 'Set `--atol` and `--rtol` to what your application needs', only: ['polygraphy'] },
      'If the difference is large, look for layers that overflow. Marking all outputs changes fusion and can hide the fault',
    ],
    example:
      "[I] RUNNING | Command: polygraphy run berry.onnx --trt --onnxrt\n[E] FAILED | Output: 'ripeness' | Difference exceeds tolerance (rel=0.001, abs=0.001)",
  },
];
