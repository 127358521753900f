import type { Repeats, Values } from '../../model/occurrence';
import { excerpt } from '../../model/text';
import { runVerbose } from '../common-advice';
import type { MessageRule } from '../rule';

/** The text in brackets is what tells: the label before it, such as "Internal Error", is often wrong. */
function ownWords(_: Values, { text }: Repeats): string {
  return excerpt(/Error Code \d+: [\w ]{1,30} \((.+?)\)?$/s.exec(text)?.[1] ?? text, 240);
}

const common = { patterns: [], distinct: 'text', general: true, title: ownWords };

/** For messages that no pattern knows. They are chosen by the record's level and logger. */
export const unknownRules = {
  error: {
    ...common,
    code: 'tensorrt-error',
    role: 'suspect',
    summary: 'TensorRT logged an error that no rule knows',
    cause: "No rule explains this message, so it is shown in TensorRT's own words.",
    advice: [runVerbose, 'Search the TensorRT issue tracker for its wording'],
    example:
      '[E] [TRT] 4: [network.cpp::check::12] Error Code 4: Internal Error (pool1: window is larger than the input)',
  },
  warning: {
    ...common,
    code: 'tensorrt-warning',
    role: 'advice',
    summary: 'TensorRT logged a warning that no rule knows',
    cause: "No rule explains this message, so it is shown in TensorRT's own words.",
    advice: [],
    example: '[W] [TRT] pool1 has an unusual window',
  },
  exception: {
    ...common,
    code: 'python-exception',
    role: 'crash',
    summary: 'Python raised an exception',
    cause: 'No TensorRT error comes before it, so the fault is likely in the script or another library.',
    advice: ['Start from the last frame in your own code'],
    example:
      '[I] [TRT] Loaded engine size: 3 MiB\nTraceback (most recent call last):\n  File "serve.py", line 9, in <module>\nKeyError: \'image\'',
  },
  applicationError: {
    ...common,
    code: 'application-error',
    role: 'advice',
    summary: "The application's own logger reported an error",
    cause: 'This comes from the program around TensorRT, so the log does not show whether it was fatal.',
    advice: [],
    example: '[I] [TRT] Loaded engine size: 3 MiB\nERROR:camera:no frame for 2 s',
  },
  applicationWarning: {
    ...common,
    code: 'application-warning',
    role: 'noise',
    summary: "The application's own logger reported a warning",
    cause: 'This comes from the program around TensorRT.',
    advice: [],
    example: '[I] [TRT] Loaded engine size: 3 MiB\nWARNING:camera:frame dropped',
  },
} satisfies Record<string, MessageRule>;
