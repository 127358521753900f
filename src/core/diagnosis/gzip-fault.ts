import type { Analysis, Diagnosis, Problem } from '../model/problem';
import { joinWithDots } from '../model/text';
import type { Explanation } from '../rules/rule';

export type GzipFault = 'cut off' | 'damaged';

export const GZIP_DAMAGED = {
  code: 'gzip-damaged',
  summary: 'The gzip file is cut off or damaged',
  cause:
    'The file could not be unpacked to its end, or what came out is not what was packed. The verdict covers only the text that could be read, and the rest may hold a failure.',
  advice: [
    'Copy or download the file again',
    'If the file is still being written, wait: it is read again when it changes',
  ],
  example: '',
} satisfies Explanation;

export function describeFault(fault: GzipFault): string {
  return `The gzip file is ${fault}`;
}

/** Says in every verdict, and in a problem, that the log could not be read whole. Such a log has not passed. */
export function withGzipFault(analysis: Analysis, fault: GzipFault | undefined): Analysis {
  const last = analysis.diagnoses.at(-1);
  if (!fault || !last) return analysis;
  const problem: Problem = {
    code: GZIP_DAMAGED.code,
    severity: 'warning',
    rootCause: false,
    message: `${describeFault(fault)}, so ${fault === 'cut off' ? 'the end of the log is missing' : 'text may be wrong or missing'}`,
    cause: GZIP_DAMAGED.cause,
    suggestions: GZIP_DAMAGED.advice.map((text) => ({ text })),
    span: last.run.lastRecord,
    count: 1,
    related: [],
    engines: [],
    ranks: [],
  };
  const diagnoses = analysis.diagnoses.map((diagnosis): Diagnosis => {
    const verdict = { ...diagnosis.verdict, text: joinWithDots(`Gzip ${fault}`, diagnosis.verdict.text) };
    if (diagnosis !== last) return { ...diagnosis, verdict };
    const outcome = analysis.outcome === 'passed' ? 'incomplete' : last.outcome;
    return { ...last, verdict, outcome, problems: afterErrors(last.problems, problem) };
  });
  return {
    ...analysis,
    diagnoses,
    problems: afterErrors(analysis.problems, { ...problem, runs: [diagnoses.length - 1] }),
    outcome: analysis.outcome === 'failed' ? 'failed' : 'incomplete',
  };
}

function afterErrors<P extends Problem>(problems: readonly P[], warning: P): P[] {
  return problems.toSpliced(problems.findLastIndex(({ severity }) => severity === 'error') + 1, 0, warning);
}
