import { displayName } from '../../derived/layer-names';
import type { Sighting } from '../../model/problem';
import { excerpt } from '../../model/text';
import { foldConstants, runVerbose, tryNewerRelease } from '../common-advice';
import type { MessageRule } from '../rule';

const whileTiming = ({ timing }: Sighting) => (timing ? ` while timing ${displayName(timing)}` : '');

/** What bash and zsh put before the name of the signal that ended a job. */
const SHELL_REPORT = String.raw`^(?:\S{1,300}: line \d+: +\d+|\[\d+\][ +]+\d+|zsh:) `;

/** The last rules to be tried: they know that something broke, but not what. */
export const crashRules: MessageRule[] = [
  {
    code: 'internal-assertion',
    role: 'suspect',
    summary: 'An internal check of TensorRT failed',
    patterns: [
      /Error Code \d+: Internal Error \((?<what>Assertion .{1,400}? failed)/,
      /(?<what>Assertion Error in [^\n]{1,400})/,
      /^(?:Error\[\d+\]: |\d+: )(?<what>Unexpected exception[^\n]{0,400})/,
      /myelin\/.{0,1000}(?<what>Assertion `.{1,400}' failed)/,
    ],
    distinct: 'what',
    title: ({ what = '' }, sighting) => `TensorRT failed internally${whileTiming(sighting)}: ${excerpt(what, 160)}`,
    cause: 'One of its own assumptions did not hold, which is likely a bug that this model brings out.',
    advice: [foldConstants, tryNewerRelease, 'If it remains, report it to NVIDIA with the model'],
    example: '[E] [TRT] 2: [graph.cpp::link::88] Error Code 2: Internal Error (Assertion !edges.empty() failed. )',
  },
  {
    code: 'process-killed',
    role: 'crash',
    summary: 'The process was killed',
    brief: 'killed, likely out of memory',
    general: true,
    patterns: [
      /^(?:Killed|已杀死|Getötet)$/,
      new RegExp(`${SHELL_REPORT}[Kk]illed\\b`),
      /^Process finished with exit code 137\b/,
    ],
    title: (_, sighting) => `The process was killed${whileTiming(sighting)}, very likely for lack of system memory`,
    cause:
      'The shell prints this when the kernel ends a process, usually because memory ran out. On a Jetson the GPU shares that memory.',
    advice: ['Confirm it with `dmesg`', 'Add swap, close other programs, or lower the workspace limit'],
    example: '[I] [TRT] Starting Calibration.\nKilled',
  },
  {
    code: 'process-crash',
    role: 'crash',
    summary: 'The process crashed',
    general: true,
    patterns: [
      /^(?<what>Segmentation fault|Aborted(?= \(core|$)|Bus error|Illegal instruction|Floating point exception)/,
      new RegExp(
        `${SHELL_REPORT}(?<what>segmentation fault|abort(?:ed)?|bus error|(?:illegal|IOT) [a-z ]{0,9}instruction)\\b`,
        'i',
      ),
      /^(?<what>段错误|已放弃|Speicherzugriffsfehler|Erreur de segmentation)(?: |$)/,
      /^Process finished with (?<what>exit code (?:13[24569]\b|-10737\d+)[^\n]*)/,
      /^(?<what>Cuda failure[^\n]*)/,
      /^terminate called[\s\S]{0,400}?what\(\):\s+(?<what>\S[^\n]*)/,
      /^(?<what>terminate called[^\n]*)/,
      /:\d+: .{1,1000}(?<what>Assertion `.{1,400}' failed)/,
    ],
    evidence: ['teardown-order'],
    title: ({ what = '' }, sighting) => `The process crashed${whileTiming(sighting)}: ${excerpt(what, 160)}`,
    cause: 'No error comes before the crash, so the log does not show its cause.',
    advice: [runVerbose, tryNewerRelease],
    example: '[I] [TRT] Starting Calibration.\nSegmentation fault (core dumped)',
  },
  {
    code: 'python-exception-ignored',
    role: 'noise',
    summary: 'Python ignored an exception during clean-up',
    general: true,
    patterns: [/^Exception ignored (?:in|on|while)\b/],
    cause: 'An exception in a destructor or exit handler is printed, but does not end the program.',
    advice: ['Release CUDA and TensorRT objects yourself before the program ends'],
    example:
      '[I] [TRT] Starting Calibration.\nException ignored in: <function Pool.__del__>\nTraceback (most recent call last):\n  File "pool.py", line 4, in __del__\nKeyError: 0',
  },
  {
    code: 'interrupted',
    role: 'noise',
    summary: 'The program was interrupted from the keyboard',
    general: true,
    patterns: [/^KeyboardInterrupt/],
    cause: 'Someone stopped it. A build can be silent for an hour without being stuck.',
    advice: [],
    example: '[I] [TRT] Starting Calibration.\nKeyboardInterrupt',
  },
];
