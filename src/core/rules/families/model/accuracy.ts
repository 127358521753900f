import type { Repeats, Values } from '../../../model/occurrence';
import { isBefore } from '../../../model/span';
import type { MessageRule, Refinement, Situation } from '../../rule';

const RUNNING = '[I] RUNNING | Command: polygraphy run berry.onnx --trt --onnxrt';
/** Polygraphy's default tolerance is 1e-05. One of this size or more was chosen, and is not too tight. */
const LOOSE_TOLERANCE = 0.01;
/** A difference of this size, both absolute and relative, is no rounding. */
const LARGE_DIFFERENCE = 0.5;

const findOverflow = [
  'If the engine uses FP16, build in FP32 to confirm that it is an overflow',
  'Keep the layers that make large values in FP32 or BF16: often Pow, Exp, sums and normalisation',
];

const REAL_DIFFERENCE: Refinement = {
  cause:
    'The difference is likely more than rounding: a layer loses too much in low precision, or is computed wrongly.',
  advice: [
    'Compare on real inputs and in FP32, to tell a loss of precision from a fault',
    'Find the first layer that differs with `polygraphy debug reduce`',
  ],
};

function explainMismatch(
  { tolerance = '' }: Values,
  { occurrences, span }: Repeats,
  { run }: Situation,
): Refinement | undefined {
  const failed = occurrences.map(({ values }) => values.output);
  const extremes = run.occurrences
    .filter(({ code, values }) => code === 'output-out-of-range' && (failed.includes(values.output) || !failed[0]))
    .map(({ values }) => values);
  const own = extremes.find(({ runner }) => runner === 'trt');
  const reference = extremes.find(({ runner, output }) => runner !== 'trt' && output === (own?.output ?? output));
  if (reference && !reference.value?.includes('65504'))
    return {
      cause: `The reference has NaN or infinity in ${reference.output} too, so the model or its input data is likely at fault.`,
      advice: ['Compare on real inputs: random ones can be outside what the model takes'],
    };
  if (own && !reference)
    return {
      cause: own.value?.includes('65504')
        ? `${own.output} reaches 65504, the largest FP16 value, so a layer likely overflows. No tolerance makes up for that.`
        : `The engine gives NaN or infinity in ${own.output}, likely because a layer overflows. No tolerance makes up for that.`,
      advice: findOverflow,
    };

  const needed = run.occurrences.findLast(
    (other) => other.code === 'tolerance-needed' && isBefore(other.span, span),
  )?.values;
  if (needed?.absolute === 'nan' || needed?.absolute === 'inf')
    return {
      cause: 'One of the two outputs holds NaN or infinity. No tolerance makes up for that.',
      advice: findOverflow,
    };
  const isLarge = Math.min(Number(needed?.absolute), Number(needed?.relative)) >= LARGE_DIFFERENCE;
  return isLarge || Number(/abs=([\d.e-]+)/.exec(tolerance)?.[1]) >= LOOSE_TOLERANCE ? REAL_DIFFERENCE : undefined;
}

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
      'The engine ran, but its results are outside the tolerance. Likely it is tighter than FP16, TF32 or another order of summing can meet, or, if the difference is large, a layer overflows or is computed wrongly.',
    advice: [
      { text: 'Set `--atol` and `--rtol` to what your application needs', only: ['polygraphy'] },
      'Compare on real inputs and in FP32, and find the first layer that differs with `polygraphy debug reduce`',
      'If the difference is large, look for layers that overflow. Marking all outputs changes fusion and can hide the fault',
    ],
    refine: explainMismatch,
    example: `${RUNNING}\n[E] FAILED | Output: 'ripeness' | Difference exceeds tolerance (rel=0.001, abs=0.001)`,
    moreExamples: ['[E] [TRT] Accuracy validation FAILED', `${RUNNING}\n[E] FAILED | Mismatched outputs: ['ripeness']`],
  },
  {
    code: 'output-shapes-differ',
    role: 'cause',
    summary: 'An output has another shape than the reference',
    patterns: [/Will not compare outputs of different shapes/],
    cause:
      'Likely the two runs had different input shapes, or the size of this output depends on the data, as after an NMS.',
    advice: [
      'Give both runs the same input shapes and data',
      'Compare the tensors before the step that selects results',
    ],
    example: `${RUNNING}\n[E] Will not compare outputs of different shapes. Note: Output shapes are (3, 6) and (4, 6).`,
  },
  {
    code: 'output-not-finite',
    role: 'cause',
    summary: 'An output holds NaN or infinity',
    patterns: [/^(?:NaN|Inf) Detected \| One or more/],
    trailers: [/^FAILED \| Errors detected in output: (?<output>\S+)/],
    title: ({ output }) => `${output ? `The output ${output}` : 'An output'} holds NaN or infinity`,
    cause:
      'Likely a layer overflows in FP16, whose largest value is 65504, or the input data is outside what the model takes.',
    advice: [...findOverflow, 'Check with real inputs, and whether ONNX Runtime gives the same'],
    example: `${RUNNING}\n[E] NaN Detected | One or more NaNs were encountered in this output\n[E] FAILED | Errors detected in output: ripeness`,
  },
  {
    code: 'output-out-of-range',
    role: 'noise',
    summary: "An output holds NaN, infinity or FP16's largest value",
    patterns: [
      /^(?<runner>trt|onnxrt)-runner\S{0,60} (?<output>[^|\n]{1,300}) \| Stats: [^\n]{0,300}?\b(?:min|max)=(?<value>nan|-?inf|-?65504) at /,
    ],
    quietStarts: ['trt-runner', 'onnxrt-runner'],
    distinct: ['runner', 'output'],
    title: ({ runner, output, value }) =>
      `${output} holds ${value} in ${runner === 'trt' ? 'TensorRT' : 'ONNX Runtime'}`,
    cause: 'Such a value likely comes from an overflow, unless the model uses it as a mask.',
    advice: [],
    example: `${RUNNING}\n[I] trt-runner-N0: ripeness | Stats: mean=inf, min=0 at (0,), max=inf at (3,)`,
  },
  {
    code: 'tolerance-needed',
    role: 'noise',
    summary: 'Polygraphy says how far an output is from the reference',
    patterns: [
      /^Minimum Required Tolerance: \w+ error \| \[abs=(?<absolute>[^\]]{1,30})\] OR \[rel=(?<relative>[^\]]{1,30})\]/,
    ],
    quietStarts: ['Minimum Required Tolerance'],
    title: ({ absolute }) => `An output is up to ${absolute} from the reference`,
    cause: 'This is the smallest tolerance with which the comparison would pass.',
    advice: [],
    example: `${RUNNING}\n[I] Minimum Required Tolerance: elemwise error | [abs=0.004] OR [rel=0.02]`,
  },
];
