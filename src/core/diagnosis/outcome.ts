import type { Role } from '../rules/rule';
import { ruleOf } from '../rules/catalogue';
import type { Outcome, Sighting } from '../model/problem';
import type { PhaseKind, Run } from '../model/run';
import { isBefore, type Position } from '../model/span';

const WORK_PHASES = new Set<PhaseKind>(['import', 'optimisation', 'calibration', 'tactics']);

/** Torch-TensorRT logs as mere information what is fatal without partial compilation. */
export function roleOf(sighting: Sighting): Role {
  const { role } = ruleOf(sighting);
  return role === 'cause' && (sighting.level === 'info' || sighting.level === 'verbose') ? 'advice' : role;
}

export function isFailure(sighting: Sighting): boolean {
  const role = roleOf(sighting);
  return role !== 'advice' && role !== 'noise';
}

function precedes(sighting: Sighting, mark: Position | undefined): boolean {
  return mark !== undefined && isBefore(sighting.last, mark);
}

/** Whether the run is seen to have got over it for good. */
export function isOvercome(sighting: Sighting, run: Run): boolean {
  const hasRecovered = !run.isDefeated && precedes(sighting, run.lastRecovery);
  return run.verdict?.passed === true || precedes(sighting, run.openingBanner) || hasRecovered;
}

/** An error that need not be fatal. */
function isWeak(sighting: Sighting): boolean {
  return roleOf(sighting) === 'suspect' || ruleOf(sighting).recoverable === true;
}

/** The failures after which the run did not go on. */
export function fatalSightings(run: Run): Sighting[] {
  return run.sightings.filter((sighting) => {
    if (!isFailure(sighting) || isOvercome(sighting, run) || ruleOf(sighting).toleratedBy === run.frontEnd)
      return false;
    const endsWork = roleOf(sighting) === 'consequence' || (roleOf(sighting) === 'cause' && !isWeak(sighting));
    return endsWork || !precedes(sighting, run.lastProgress);
  });
}

export function outcomeOf(run: Run, fatal: Sighting[], ended: boolean): Outcome {
  if (run.verdict) return run.verdict.passed ? 'passed' : 'failed';
  const isDecisive = (sighting: Sighting) =>
    !(roleOf(sighting) === 'consequence' && sighting.level === 'warning') && (ended || !isWeak(sighting));
  if (fatal.some(isDecisive)) return 'failed';

  // A front end that prints a closing banner has not passed without it.
  const { lastSuccess } = run;
  if (!lastSuccess || run.openingBanner || run.frontEnd === 'trtexec') return 'incomplete';
  const hasMoreWork = run.phases.some((phase) => WORK_PHASES.has(phase.kind) && isBefore(lastSuccess, phase.span));
  return hasMoreWork ? 'incomplete' : 'passed';
}
