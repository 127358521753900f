import { ruleOf } from '../rules/catalogue';
import { SEVERITIES, type Analysis, type Diagnosis, type Outcome, type Problem } from '../model/problem';
import type { Log, Run } from '../model/run';
import { inLogOrder } from '../model/span';
import { FINDINGS } from './explanations';
import { failedWithoutError } from './findings/completeness';
import type { Circumstances } from './findings/finding';
import { createProblem, gradeHarmless } from './grading';
import { explainMissingImplementation, gradeDeclines } from './no-valid-tactics';
import { fatalSightings, outcomeOf } from './outcome';
import { blame } from './root-cause';
import { failedVerdict, incompleteVerdict, passedVerdict } from './verdict';

export interface DiagnoseOptions {
  ended: boolean;
  /** Diagnoses of earlier runs, kept from one snapshot to the next. */
  settled?: WeakMap<Run, Diagnosis>;
  /** The run that more text will change. */
  open?: Run;
}

export function diagnose(log: Log, { ended, settled, open }: DiagnoseOptions): Analysis {
  const diagnoses = log.runs.map((run, index) => {
    if (index === log.runs.length - 1) return diagnoseRun(run, ended, log);
    const diagnosis = settled?.get(run) ?? diagnoseRun(run, true, undefined);
    if (run !== open) settled?.set(run, diagnosis);
    return diagnosis;
  });
  const any = (outcome: Outcome) => diagnoses.some((run) => run.outcome === outcome);
  return {
    log,
    diagnoses,
    outcome: any('failed') ? 'failed' : any('incomplete') || diagnoses.length === 0 ? 'incomplete' : 'passed',
  };
}

function diagnoseRun(run: Run, ended: boolean, log: Log | undefined): Diagnosis {
  const fatal = fatalSightings(run);
  const outcome = outcomeOf(run, fatal, ended);
  const blamed = outcome === 'failed' ? blame(run, fatal) : undefined;
  const errors = blamed?.errors ?? (outcome === 'failed' ? [unexplainedFailure(run)] : []);
  const [rootCause] = errors;

  let findings = findingsOf(run, { outcome, ended, log });
  if (blamed && rootCause) findings = attachFindings(rootCause, ruleOf(blamed.root).evidence ?? [], findings);
  const others = [
    ...run.sightings
      .filter((sighting) => !blamed?.explained.has(sighting))
      .map((sighting) => gradeHarmless(sighting, run)),
    ...gradeDeclines(run, blamed && explainMissingImplementation(run, blamed)),
    ...findings,
  ].sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || inLogOrder(a, b));

  const verdict = rootCause
    ? failedVerdict(rootCause, blamed?.root)
    : outcome === 'passed'
      ? passedVerdict(run)
      : incompleteVerdict(run);
  return { run, outcome, problems: [...errors, ...others], verdict };
}

function unexplainedFailure(run: Run): Problem {
  const found = {
    severity: 'error',
    message: failedWithoutError.summary,
    brief: 'the log holds no error',
    span: run.verdict?.span ?? run.span,
  } as const;
  return { ...createProblem(failedWithoutError, run, found), rootCause: true };
}

function findingsOf(run: Run, circumstances: Circumstances): Problem[] {
  return FINDINGS.flatMap((finding) => {
    const found = finding.find(run, circumstances);
    return found ? createProblem(finding, run, found) : [];
  });
}

/** Moves the findings that explain the root cause into it, and returns the rest. */
function attachFindings(rootCause: Problem, evidence: string[], findings: Problem[]): Problem[] {
  const attached = findings.filter(({ code }) => evidence.includes(code));
  rootCause.related = [...attached.map(({ span, message }) => ({ span, message })), ...rootCause.related].sort(
    inLogOrder,
  );
  return findings.filter((finding) => !attached.includes(finding));
}
