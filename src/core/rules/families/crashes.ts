import { displayName } from '../../derived/layer-names';
import type { Repeats, Values } from '../../model/occurrence';
import { isBefore } from '../../model/span';
import { excerpt, joinWithDots } from '../../model/text';
import { foldConstants, runVerbose, tryNewerRelease } from '../common-advice';
import { withLead } from '../leads';
import { reasonFromParts } from '../reasoning';
import type { MessageRule, Refinement, Situation } from '../rule';
import { stageOf } from '../stages';
import { CRASH_REPORTS, exampleReports, EXIT_REPORTS, KILL_REPORTS } from './launchers';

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

const afterLoading = (lines: string[]) => lines.map((line) => `[I] [TRT] Loaded engine size: 3 MiB\n${line}`);

const NO_ERROR_BEFORE = 'No error comes before the crash, so the log does not show its cause.';

const findMissingDll = 'Put the `lib` and `bin` folders of TensorRT, CUDA and cuDNN on PATH, with one version of each';

/** By how the process ended, as `howItEnded` or a shell words it. */
const ENDINGS: [RegExp, Refinement][] = [
  [/0xC0000135/i, { cause: 'Windows could not find a DLL that the program needs.', advice: [findMissingDll] }],
  [
    /0xC00001(?:39|42)|0xC000007B/i,
    {
      cause: 'A DLL was found, but is of another version or platform than the program needs.',
      advice: [findMissingDll],
    },
  ],
  [
    /0xC00000FD/i,
    {
      cause: 'The stack overflowed, as it can on a very deep graph.',
      advice: [foldConstants, 'Run the build in a thread with a larger stack'],
    },
  ],
  [
    /free|alloc|munmap|corrupted|smashing/,
    {
      cause:
        'Host memory was overwritten or released twice. Likely a buffer is too short, objects are released in the wrong order, or native libraries of different versions clash.',
      advice: [
        "Compare each host buffer's size with the engine's shapes and types",
        'Release the execution context, the engine and the runtime once each, in that order',
        'If it comes before any engine exists, install all packages afresh from one release',
      ],
    },
  ],
  [
    /SIGILL|[Ii]llegal/,
    {
      cause: 'The program likely holds instructions that this CPU lacks.',
      advice: [
        'Install builds that are made for this machine',
        'On a Jetson with an old NumPy, set OPENBLAS_CORETYPE=ARMV8',
      ],
    },
  ],
  [
    /SIGBUS|[Bb]us error/,
    {
      cause: 'Mapped memory was not there: likely shared memory or the disk is full, or a library is cut short.',
      advice: ['Give a container more shared memory, and check the free disk space'],
    },
  ],
];

function explainAbort(reason: string, repeats: Repeats, situation: Situation): Refinement {
  // In code that calls TensorRT, a check of a bare name is one of the pointer that a call gave.
  if (/^Assertion `[\w>.-]+(?: != (?:nullptr|NULL))?' failed/.test(reason) && repeats.text.includes('nvinfer1::'))
    return {
      cause:
        "The program's own check failed: likely a TensorRT call gave it a null pointer. With a network that is defined in code, the weights or sizes then do not fit that layer.",
      advice: [
        "Look for TensorRT's first error above this line",
        'Check that the weights are of the model version, size and class count that the code is for',
      ],
    };
  const opening =
    'The program aborted with this message, from an exception that nothing caught or an assertion of its own.';
  return withLead(opening, ['Find the check or call that gives it, in a debugger if need be'], repeats, situation);
}

function explainCrash(values: Values, repeats: Repeats, situation: Situation): Refinement {
  if (values.reason) return explainAbort(values.reason, repeats, situation);
  const known = ENDINGS.find(([pattern]) => pattern.test(values.what ?? howItEnded(values)))?.[1];
  if (known) return known;
  const { run, engine } = situation;
  // Python prints the frames of a crash below it, the innermost first.
  const innermost = run.frames.find(({ span }) => isBefore(repeats.span, span));
  if (/torch[/\\]onnx/.test(innermost?.path ?? ''))
    return {
      cause:
        'It crashed in the export to ONNX, before TensorRT saw the model. Likely the libraries of two packages clash.',
      advice: [
        'Export to ONNX in a process that does not import TensorRT, and build from that file',
        'Upgrade PyTorch, onnx and the exporting package',
      ],
    };
  if (stageOf(repeats, situation) === 'build' || repeats.phase === 'import')
    return {
      cause:
        'It crashed while the engine was being made, with no error before. That is likely a bug in TensorRT or a plugin, or libraries of two releases.',
      advice: [runVerbose, tryNewerRelease, 'Check that only one TensorRT release is on the library path'],
    };
  if (engine && run.frontEnd === 'deepstream')
    return {
      cause:
        "It crashed with no error before. Once the engine exists, DeepStream mostly crashes in a custom parser that does not fit the model's outputs.",
      advice: [
        'Export the model with the script that belongs to the parser, and rebuild the parser for this DeepStream',
        'Run it under `gdb` and read the backtrace',
      ],
    };
  if (!engine || run.frontEnd === 'trtexec') {
    const advice = [
      'Look for a message above this line or its backtrace, and capture standard error too',
      'Run it under `gdb` and read the backtrace',
    ];
    return withLead(NO_ERROR_BEFORE, [...advice, runVerbose], repeats, situation);
  }
  return {
    cause:
      'It crashed with no error before. Once an engine exists, that is likely a null or short buffer, a plugin, or objects released in the wrong order.',
    advice: [
      'Run it under `gdb` and read the backtrace',
      'Run the engine in trtexec: if that works, check your buffers and the order in which you release objects',
    ],
  };
}

/** The last rules to be tried: they know that something broke, but not what. */
export const crashRules: MessageRule[] = [
  {
    code: 'myelin-check-failed',
    role: 'suspect',
    summary: "An internal check of TensorRT's graph compiler failed",
    patterns: [
      /(?<![\w.])[\w.]{1,200}\.(?:cpp|h):\d+: (?<what>D?CHECK(?:_[A-Z]+)?\([^\n]{1,400}\) failed[^\n]{0,300})/,
      /No Myelin Error exists|MyelinCheckException/,
    ],
    general: true,
    title: ({ what }, repeats) =>
      `The graph compiler Myelin failed internally${whileTiming(repeats)}${what ? `: ${excerpt(what, 160)}` : ''}`,
    cause:
      'That is likely a bug in TensorRT which this model brings out. Myelin prints its reason on lines without a prefix, just before the error.',
    advice: [tryNewerRelease, 'Try fixed or smaller shapes, or another precision', foldConstants],
    isSearchable: true,
    example:
      'fuse.cpp:41: DCHECK(use->is_ripe()) failed.\n[E] [TRT] 1: [codeGenerator.cpp::compileGraph::476] Error Code 1: Myelin (No Myelin Error exists)',
  },
  {
    code: 'internal-assertion',
    role: 'suspect',
    summary: 'An internal check of TensorRT failed',
    patterns: [
      /Error Code \d+: Internal Error \((?<what>Assertion .{1,400}? failed)/,
      /(?<what>Assertion Error in [^\n]{1,400})/,
      /^(?:Error\[\d+\]: |\d+: )(?<what>Unexpected exception[^\n]{0,400})/,
      /myelin\w{0,10}\/.{0,1000}(?<what>Assertion .{1,400} failed)/,
    ],
    distinct: 'what',
    title: ({ what = '' }, repeats) =>
      `TensorRT failed internally${whileTiming(repeats)}: ${excerpt(joinWithDots(what, repeats.parts?.hint), 240)}`,
    cause:
      'One of its own assumptions did not hold. During a build that is likely a bug which this model brings out; at other stages, the installation or the caller.',
    advice: [tryNewerRelease, 'If it remains, report it to NVIDIA with the model'],
    refine: (_, repeats, situation) => reasonFromParts(repeats, situation),
    isSearchable: true,
    example: '[E] [TRT] 2: [graph.cpp::link::88] Error Code 2: Internal Error (Assertion !edges.empty() failed. )',
    moreExamples: [
      '[E] [TRT] ../builder/graph.cpp (88) - Assertion Error in link: 0 (edges > 0)',
      '[E] [TRT] 1: Unexpected exception std::future_error',
      "[I] [TRT] Starting Calibration.\ngrade: /src/myelin/src/ir.cpp:88: void link(): Assertion `edges > 0' failed.",
    ],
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
    moreExamples: afterLoading([
      ...exampleReports(137, 9),
      'run.sh: line 2: 41 Killed  grade',
      'srun: error: shed: task 0: Out Of Memory',
      'The worker was sent SIGKILL',
      'Out of memory: Killed process 41 (grade)',
    ]),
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
      /^terminate called[\s\S]{0,400}?what\(\):\s+(?:\S{1,400}\(\d+\)\n)?(?<reason>\S[^\n]*)/,
      /^(?<what>terminate called[^\n]*)/,
      /^Windows fatal exception: (?<what>access violation|stack overflow|code 0xc\w{7})/,
      /(?<what>(?:double free|free\(\): |(?:m|re)alloc\w{0,12}\(\): |munmap_chunk\(\): |corrupted (?:size|double-linked)|sysmalloc: |\*\*\* stack smashing)[^\n]{0,80})/,
      /:\d+: .{1,1000}(?<reason>Assertion .{1,400} failed)/,
    ],
    evidence: ['teardown-order'],
    title: (values, repeats) =>
      `The process crashed${whileTiming(repeats)}: ${excerpt(values.reason ?? values.what ?? howItEnded(values), 160)}`,
    cause: NO_ERROR_BEFORE,
    advice: [runVerbose, 'Run it under `gdb` and read the backtrace', tryNewerRelease],
    refine: explainCrash,
    example: '[I] [TRT] Starting Calibration.\nSegmentation fault (core dumped)',
    moreExamples: afterLoading([
      ...exampleReports(139, 11),
      'zsh: abort  grade',
      '段错误 (核心已转储)',
      'srun: error: shed: task 0: Bus error',
      'The worker was terminated by SIGABRT',
      '1/1 Test #1: grade ....***Exception: SegFault  0.40 sec',
      'Fatal Python error: Bus error',
      'run.sh: riga 2: 41 Errore di bus  grade',
      "terminate called after throwing an instance of 'Sour'\n  what():  the berries are sour",
      'terminate called without an active exception',
      'Windows fatal exception: access violation',
      'double free or corruption (out)',
      "grade: grade.cpp:41: int main(): Assertion `ripe' failed.",
    ]),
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
    moreExamples: afterLoading([
      ...exampleReports(3),
      '1/1 Test #1: grade ....***Failed  0.40 sec',
      'BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES',
      'MPI_ABORT was invoked on rank 0',
    ]),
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
