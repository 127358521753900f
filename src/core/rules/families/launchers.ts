// How shells, launchers and CI systems say that a process ended. `process` and `rank` tell which, where they say.

const raw = String.raw;

const PROGRAM = '(?:[Pp]rocess|[Ss]cript|[Jj]ob|[Cc]ontainer|[Cc]ommand|[Bb]ash|PowerShell)';

/** Each takes the source of a pattern for the exit status. */
const STATUS_REPORTS = [
  (status: string) => raw`^(?:\[(?<process>[^\]]{1,200})\]:? )?process has died \[pid \d+, exit code ${status}`,
  (status: string) => raw`^(?!${PROGRAM} )(?<process>[\w.-]{1,200}) exited with code ${status}`,
  (status: string) => raw`failed \(exitcode: ${status}\) local_rank: (?<rank>\d+)`,
  (status: string) => raw`^srun: error: \S+ tasks? (?<rank>\d+)(?:[-,]\d+)*: Exited with exit code ${status}`,
  (status: string) =>
    raw`\b${PROGRAM}\b[^\n]{0,2000}?\b(?:exit(?:ed with| code| status)|non-zero code)(?: code| status)?:? '?${status}`,
  (status: string) => raw`\bexit(?:s|ed) with return code (?:= )?${status}`,
  (status: string) => raw`Main process exited, code=exited, status=${status}`,
];

/** Each takes the source of a pattern for the signal's number. */
const SIGNAL_REPORTS = [
  (signal: string) => raw`process rank (?<rank>\d+) with PID [^\n]{1,200} exited on signal ${signal}`,
  (signal: string) => raw`Main process exited, code=(?:killed|dumped), status=${signal}`,
  (signal: string) => raw`died with <Signals\.\w+: ${signal}`,
  (signal: string) => raw`^Signal \(${signal}\) received`,
];

function reports(statuses: string, signals?: string): RegExp[] {
  return [
    ...STATUS_REPORTS.map((report) => report(raw`(?<status>${statuses})\b`)),
    ...(signals ? SIGNAL_REPORTS.map((report) => report(raw`(?<signal>${signals})\b`)) : []),
  ].map((source) => new RegExp(source));
}

/** Whoever reports it, these words before a signal's name say that it arrived, and not that it may or is handled. */
const bySignal = (names: string) =>
  new RegExp(
    raw`\b(?:(?:[Tt]erminated|[Kk]illed|[Ee]xited|died|ended) (?:by|with|on|from|due to)|via|was sent|[Rr]eceived|[Cc]aught|Fatal)(?: signal)?:?(?: \d{1,2},?)? ["'([]?(?<what>${names})\b`,
  );

const CTEST = raw`\bTest +#(?<rank>\d+): \S{1,200} \.{0,200}`;
const SLURM_TASK = raw`^srun: error: \S+ tasks? (?<rank>\d+)(?:[-,]\d+)*: `;

// A shell gives a signal as 128 plus its number, Python as minus its number, and Windows has codes of its own.

export const KILL_REPORTS = [
  ...reports('137|-9', '9'),
  new RegExp(`${SLURM_TASK}(?:Killed|Out Of Memory)`),
  bySignal('SIGKILL|killed" signal'),
  /Out of memory: Kill(?:ed)? process \d|\bOOMKilled\b/,
];

export const CRASH_REPORTS = [
  ...reports(raw`13[24569]|-(?:[4678]|11)|-10737\d{5}|32212\d{5}|0x[Cc]0000\w{3}`, '[4678]|11'),
  new RegExp(`${SLURM_TASK}(?<what>Segmentation fault|Aborted|Bus error|Illegal instruction)`),
  bySignal('SIG(?:SEGV|ABRT|BUS|ILL|FPE)'),
  new RegExp(raw`${CTEST}(?:Subprocess aborted)?\*{3}Exception: +(?<what>[A-Za-z]+)?`),
];

/** Any status but success, and but those of Ctrl+C and of a polite request to stop. */
export const EXIT_REPORTS = [
  ...reports(raw`(?!(?:130|143|-2|-15)\b)-?[1-9]\d{0,9}`),
  new RegExp(raw`${CTEST}\*{3}Failed`),
  /^Primary job +terminated normally, but \d+ process|BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES/,
  /^MPI_ABORT was invoked|\.errors\.ChildFailedError\b|\.ProcessExitedException: /,
];

/** A cheap test that every pattern above passes. */
export const MAY_BE_REPORT =
  /exit|died|srun|[Ss]ignal|Kill|non-zero|terminated|TERMINATION|MPI_ABORT|ChildFailed|Exited|SIG[A-Z]|Test +#/;
