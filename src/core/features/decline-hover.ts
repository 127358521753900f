import type { Layer, Trial } from '../model/layer';
import { fastestAttempt, hasTactic } from '../derived/layer-facts';
import { displayName } from '../derived/layer-names';
import { formatMs } from '../model/units';
import type { Piece } from '../records/record';
import { codeSpan } from './markdown';
import type { Scope } from './scope';

/** Explains one "no valid tactics" record by what became of its own layer. */
export function declineHover(scope: Scope, piece: Piece): string | undefined {
  const [, earlier, later] =
    /\b(\w{1,60}) has no valid tactics|^Skipping (\w+): No valid tactics/.exec(piece.text) ?? [];
  const runner = earlier ?? later;
  if (!runner) return undefined;

  const isHere = (trial: Trial) =>
    trial.attempts.some(({ declined }) => declined?.line === piece.line && declined.column === piece.column);
  const layer = scope.build?.layers.find((candidate) => candidate.declinedBy && candidate.trials.some(isHere));
  const trial = layer?.trials.find(isHere);
  const heading = `**No valid tactics**: the runner ${codeSpan(runner)} has no kernel for`;
  if (!layer || !trial) return `${heading} one format of a layer that the log does not show. That is routine.`;
  const format = trial.format ? ` in the format ${codeSpan(displayName(trial.format, 140))}` : ' in this format';
  return `${heading} ${codeSpan(displayName(layer.name))}${format}.\n\n${fateOf(scope, layer, trial)}`;
}

function fateOf({ diagnosis, build }: Scope, layer: Layer, trial: Trial): string {
  const [first] = diagnosis.problems;
  if (first?.code === 'no-implementation-for-node' && first.layer === layer.name) {
    return 'No other runner had one either, and **the build failed on this layer**.';
  }
  const fastest = fastestAttempt(trial);
  const winner = trial.chosenRunner ?? fastest?.runner;
  const time = fastest?.fastest && build?.purpose !== 'calibration' ? ` (${formatMs(fastest.fastest.ms)})` : '';
  if (winner) return `Harmless: ${codeSpan(winner)} has one for this format${time}.`;
  if (hasTactic(layer)) return 'Harmless: the layer has kernels in other formats.';
  if (build?.layers[build.timingLayer ?? -1] === layer)
    return 'The log ends before any runner has offered a tactic for this layer.';
  return 'Harmless: the builder went on to the next layer, so this one got a kernel, likely from the timing cache.';
}
