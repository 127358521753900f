import { displayName } from '../../derived/layer-names';
import type { Repeats, Values } from '../../model/occurrence';
import { excerpt } from '../../model/text';
import { foldConstants, runVerbose, tryNewerRelease } from '../common-advice';
import type { MessageRule } from '../rule';
import { CRASH_REPORTS, EXIT_REPORTS, KILL_REPORTS } from './launchers';

const whileTiming = ({ timedLayer }: Repeats) => (timedLayer ? ` while timing ${displayName(timedLayer)}` : '');

/** What bash, in any language, and zsh put before the name of the signal that ended a job. */
const SHELL_REPORT = String.raw`^(?:\S{1,300}: [^\d:]{1,12}\d+[^\d:：]{0,3}[:：] *\d+|\[\d+\][ +]+\d+|zsh:) `;
const KILLED =
  '(?:[Kk]illed|已杀死|Getötet|Processus arrêté|Terminado \\(killed\\)|Убито|強制終了|죽었음|Ucciso|Morto)';

const SIGNALS = new Map([
  [4, 'SIGILL'],
  [6, 'SIGABRT'],
  [7, 'SIGBUS'],
  [8, 'SIGFPE'],
  [11, 'SIGSEGV'],
]);

/** A shell gives a signal as 128 plus its number, and Python as minus its number. Windows documents its codes in hex. */
function howItEnded({ status, signal }: Values): string {
  const number = Number(signal ?? status);
  const isWindows = Math.abs(number) > 0xff && !status?.startsWith('0x');
  const name = isWindows
    ? `0x${(number >>> 0).toString(16).toUpperCase()}`
    : SIGNALS.get(number > 128 ? number - 128 : Math.abs(number));
  return `${signal ? `signal ${signal}` : `exit code ${status}`}${name ? ` (${name})` : ''}`;
}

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
    title: ({ what = '' }, repeats) => `TensorRT failed internally${whileTiming(repeats)}: ${excerpt(what, 160)}`,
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
    patterns: [new RegExp(`^${KILLED}$`), new RegExp(`${SHELL_REPORT}${KILLED}(?: |$)`), ...KILL_REPORTS],
    title: (_, repeats) => `The process was killed${whileTiming(repeats)}, very likely for lack of system memory`,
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
      ...CRASH_REPORTS,
      /(?:Fatal Python error: |Signal: |\d: |\()(?<what>Segmentation fault|Aborted(?= \()|Bus error|Illegal instruction)/,
      // Whatever else a shell reports of a job is a signal, in a language that is not listed here.
      new RegExp(
        `${SHELL_REPORT}(?!Terminated|Done|Exit|Stopped|Running|Interrupt|Hangup)(?<what>\\p{L}[^\\n(]{0,40}?)(?: {2}| \\()`,
        'u',
      ),
      /^(?<what>Cuda failure[^\n]*)/,
      /^terminate called[\s\S]{0,400}?what\(\):\s+(?<what>\S[^\n]*)/,
      /^(?<what>terminate called[^\n]*)/,
      /:\d+: .{1,1000}(?<what>Assertion `.{1,400}' failed)/,
    ],
    evidence: ['teardown-order'],
    title: (values, repeats) =>
      `The process crashed${whileTiming(repeats)}: ${excerpt(values.what ?? howItEnded(values), 160)}`,
    cause: 'No error comes before the crash, so the log does not show its cause.',
    advice: [runVerbose, tryNewerRelease],
    example: '[I] [TRT] Starting Calibration.\nSegmentation fault (core dumped)',
  },
  {
    code: 'process-exited',
    role: 'crash',
    summary: 'The process ended with an error',
    general: true,
    patterns: EXIT_REPORTS,
    title: ({ status }) =>
      status ? `The process ended with exit status ${status}` : 'The launcher says that a process failed',
    cause: 'This is the word of the shell, launcher or CI system that started it, which does not know the reason.',
    advice: ["Read the program's last lines above this one, and capture standard error too, with `2>&1`"],
    example: '[I] [TRT] Loaded engine size: 3 MiB\nERROR: script returned exit code 3',
  },
  {
    code: 'other-process-died',
    role: 'advice',
    summary: 'Another process in this log died',
    patterns: [],
    cause: 'It printed nothing of TensorRT, so it does not count as a run, and does not change the verdict.',
    advice: ['Check whether the program that uses TensorRT depends on it'],
    example: 'grader-1  | [I] [TRT] Loaded engine size: 3 MiB\ngrader-1  | ready\ncamera-1 exited with code 139',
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
