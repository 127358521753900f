import { finalTactic } from '../derived/final-tactic';
import { formatName } from '../derived/formats';
import { declinedAttempts, fastestAttempt, precisionOfFormat, shortTacticId } from '../derived/layer-facts';
import { groupBy, maxBy, unique } from '../model/collections';
import type { Layer, Trial } from '../model/layer';
import { joinWithDots, listed, shorten } from '../model/text';
import { formatMs, plural } from '../model/units';
import { MOST_LISTED, type Row } from './row';
import type { Scope } from './scope';

/** The helper engine takes the first valid tactic, so its timings are no benchmarks. */
export function calibrationRows({ trials }: Layer): Row[] {
  const trial = trials.at(-1);
  const attempt = trial && fastestAttempt(trial);
  const text = joinWithDots(
    precisionOfFormat(trial?.format),
    trial?.chosenRunner ?? attempt?.runner,
    attempt?.fastest?.kernel,
  );
  return trial && text ? [{ label: 'Calibration engine only', text, span: attempt?.span ?? trial.span }] : [];
}

const msOf = (trial: Trial) => fastestAttempt(trial)?.fastest?.ms;

export function trialRows(scope: Scope, layer: Layer): Row[] {
  const { trials } = layer;
  if (trials.length === 0) return [];
  const isUnfinished = scope.build?.unfinishedLayer === layer;
  const resultOf = (trial: Trial) => {
    const ms = msOf(trial);
    if (ms !== undefined) return formatMs(ms);
    if (trial.attempts.every((attempt) => attempt.declined)) return 'no valid tactics';
    return isUnfinished && trial === trials.at(-1)
      ? scope.diagnosis.outcome === 'failed'
        ? 'failed'
        : 'unfinished'
      : 'not timed';
  };

  const timed = trials.filter((trial) => msOf(trial) !== undefined);
  const named = (trial: Trial) => [formatName(trial.format), resultOf(trial)].filter(Boolean).join(': ');
  const text = trials.length <= 3 ? trials.map(named).join(' · ') : rangesByPrecision(timed) || 'none was timed';
  const rows: Row[] = [
    ...finalRows(scope, layer),
    { label: `Tried ${plural(trials.length, 'format')}`, text, span: trials[0]?.span },
  ];

  const attempts = trials.flatMap((trial) =>
    trial.attempts.filter((attempt) => attempt.fastest).map((attempt) => ({ attempt, trial })),
  );
  const bests = [...groupBy(attempts, ({ attempt }) => attempt.runner).values()]
    .flatMap((group) => maxBy(group, ({ attempt }) => -(attempt.fastest?.ms ?? 0)) ?? [])
    .sort((a, b) => (a.attempt.fastest?.ms ?? 0) - (b.attempt.fastest?.ms ?? 0));
  for (const { attempt, trial } of bests.slice(0, MOST_LISTED)) {
    const { ms = 0, kernel, id = '' } = attempt.fastest ?? {};
    const tactic = kernel ? shorten(kernel, 70) : `tactic ${shortTacticId(id)}`;
    rows.push({
      label: `Fastest of ${attempt.runner}`,
      text: joinWithDots(formatMs(ms), formatName(trial.format), tactic),
      span: attempt.span,
    });
  }

  const declined = declinedAttempts(layer);
  if (declined.length === 0) return rows;
  // The builder stops at the first layer without an implementation, so one that it moved past has one.
  const note = timed.length === 0 && !isUnfinished ? '; its kernel likely came from the timing cache' : '';
  const runners = listed(unique(declined.map((attempt) => attempt.runner)), undefined, MOST_LISTED);
  return [...rows, { label: 'No valid tactics', text: runners + note, span: declined[0]?.declined }];
}

function finalRows({ build }: Scope, layer: Layer): Row[] {
  const final = build?.purpose === 'engine' && finalTactic(build, layer);
  if (!final) return [];
  const { trial, attempt, isLikely } = final;
  const text = joinWithDots(formatMs(attempt.fastest?.ms ?? 0), formatName(trial.format));
  return [{ label: isLikely ? 'Likely timed as' : 'Timed as', text, span: attempt.span }];
}

function rangesByPrecision(trials: Trial[]): string {
  const groups = groupBy(trials, (trial) => precisionOfFormat(trial.format) ?? 'other');
  const ranges = [...groups].map(([precision, group]) => {
    const times = group.map((trial) => msOf(trial) ?? 0).sort((a, b) => a - b);
    return `${precision} ${unique([formatMs(times[0] ?? 0), formatMs(times.at(-1) ?? 0)]).join(' to ')}`;
  });
  return ranges.join(', ');
}
