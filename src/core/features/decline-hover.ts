import type { Layer, Trial } from '../model/layer';
import { fastestAttempt, hasTactic } from '../derived/layer-facts';
import { formatName } from '../derived/formats';
import { displayName } from '../derived/layer-names';
import { formatMs } from '../model/units';
import { contains, type Position, type Span } from '../model/span';
import { codeSpan } from './markdown';
import type { Scope } from './scope';

/** Explains one "no valid tactics" record by what became of its own layer. */
export function declineHover(scope: Scope, position: Position): string | undefined {
  const isHere = (span: Span | undefined) => span !== undefined && contains(span, position);
  const heading = (runner: string) => `**No valid tactics**: the runner ${codeSpan(runner)} has no kernel for`;
  const stray = scope.build?.declines.find(({ strays }) => strays.some(isHere));
  if (stray) return `${heading(stray.runner)} one format of a layer that the log does not show. That is routine.`;

  const layer = scope.build?.layers.find(
    ({ declinedBy, trials }) => declinedBy && trials.some(({ span }) => isHere(span)),
  );
  const trial = layer?.trials.find(({ span }) => isHere(span));
  const attempt = trial?.attempts.find(({ declined }) => isHere(declined));
  if (!layer || !trial || !attempt) return undefined;
  const name = formatName(trial.format) ?? trial.format;
  const format = name ? ` in the format ${codeSpan(displayName(name, 140))}` : ' in this format';
  return `${heading(attempt.runner)} ${codeSpan(displayName(layer.name))}${format}.\n\n${fateOf(scope, layer, trial)}`;
}

function fateOf({ diagnosis, build }: Scope, layer: Layer, trial: Trial): string {
  const errors = diagnosis.problems.filter(({ severity }) => severity === 'error');
  if (errors.some((error) => error.code === 'no-implementation-for-node' && error.layer === layer.name)) {
    return 'No other runner had one either, and **the build failed on this layer**.';
  }
  const fastest = fastestAttempt(trial);
  const winner = trial.chosenRunner ?? fastest?.runner;
  const time = fastest?.fastest && build?.purpose !== 'calibration' ? ` (${formatMs(fastest.fastest.ms)})` : '';
  if (winner) return `Harmless: ${codeSpan(winner)} has one for this format${time}.`;
  if (hasTactic(layer)) return 'Harmless: the layer has kernels in other formats.';
  if (build?.unfinishedLayer === layer) return 'The log ends before any runner has offered a tactic for this layer.';
  return 'Harmless: the builder went on to the next layer, so this one got a kernel, likely from the timing cache.';
}
