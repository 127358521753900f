import type { MessageRule } from '../../rule';
import { refusedCall } from '../example-logs';

/** Changing or streaming the weights of an engine that is already built. */
export const weightRules: MessageRule[] = [
  {
    code: 'engine-not-refittable',
    role: 'cause',
    summary: 'The engine was not built for refitting',
    patterns: [/condition: \w{1,20}(?:\.|->)isRefittable\(\)|[Ee]ngine is not refittable/],
    cause: 'Only an engine that was built with the refit flag can take new weights.',
    advice: [
      {
        text: 'Delete the engine, and build it again as refittable',
        flags: ['--refit'],
        python: 'config.set_flag(trt.BuilderFlag.REFIT)',
      },
    ],
    example: refusedCall('createInferRefitter', 'e.isRefittable().'),
  },
  {
    code: 'refit-weights-mismatch',
    role: 'cause',
    summary: 'The new weights do not fit the engine',
    patterns: [
      /newWeights\.(?:count|type) == original\.(?:count|type)/,
      /(?:refitCudaEngine|refit\.cpp)[^\n]{0,200}(?<missing>[Mm]issing)[^\n]{0,40}[Ww]eights/,
    ],
    title: ({ missing }) => (missing ? 'The refit lacks some weights' : 'The new weights do not fit the engine'),
    cause:
      'A refit replaces values only. Each set of weights must keep the count and the type that it had in the build.',
    advice: ['Take the weights from a model of the same architecture and precision, or build a new engine'],
    refine: ({ missing }) =>
      missing
        ? {
            cause: 'Weights that the builder fused must be supplied together, and some of them were not.',
            advice: ['Set all that `getMissingWeights` (`get_missing_weights` in Python) lists, then refit'],
          }
        : undefined,
    example: '[E] [TRT] Assertion failed: newWeights.count == original.count',
    moreExamples: [
      '[E] [TRT] 4: [refit.cpp::refitCudaEngine::90] Error Code 4: Internal Error (missing 2 needed Weights.)',
    ],
  },
  {
    code: 'weight-streaming-refused',
    role: 'cause',
    summary: 'Weight streaming could not be set up',
    patterns: [
      /etWeightStreamingBudget\w{0,2}(?:: |::\d{1,6}\] )Error Code|Failed to set weight streaming (?:limit|budget)/,
    ],
    cause: 'Likely the engine was not built for weight streaming, or it already has an execution context.',
    advice: [
      {
        text: 'Build a strongly typed engine with weight streaming',
        flags: ['--stronglyTyped', '--allowWeightStreaming'],
        python: 'config.set_flag(trt.BuilderFlag.WEIGHT_STREAMING)',
      },
      { text: 'Set the budget before you create an execution context', except: ['trtexec'] },
    ],
    example: refusedCall('ICudaEngine::setWeightStreamingBudgetV2', 'mEngine.isStreamable().'),
  },
];
