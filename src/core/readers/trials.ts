import type { Attempt, Layer, Trial } from '../model/layer';
import { LIMITS } from '../model/limits';
import { extendTo, spanBetween, endOf } from '../model/span';
import { detach } from './interner';
import type { Reading } from './reading';

// The bookkeeping of tactic timing: layer → trial (one format) → attempt (one runner) → tactics.

/** The builder also times conversions between formats, which are not layers. */
const isCandidateReformat = (name: string) => name.startsWith('Optimizer Reformat') || name === '<reformat>';

/** Without `--verbose`, old versions print nothing when timing begins: the silence before this record was the timing. */
export function inferTiming(reading: Reading): void {
  const { phase, cursor } = reading;
  const since = cursor.previousTime;
  if (phase?.kind !== 'import' && phase?.kind !== 'optimisation') return;
  if (since === undefined || phase.startTime === undefined || since < phase.startTime) return;
  phase.endTime = since;
  reading.enter('tactics');
  if (reading.phase) reading.phase.startTime = since;
}

export function beginFormat(reading: Reading, format: string | undefined): void {
  const { cursor } = reading;
  cursor.format = format;
  cursor.formatSpan = reading.span();
  cursor.inTrial = cursor.inAttempt = false;
}

export function stopTiming(reading: Reading): void {
  const { cursor, currentBuild } = reading;
  if (currentBuild) currentBuild.timingLayer = undefined;
  cursor.inTrial = cursor.inAttempt = false;
}

export function timeLayer(reading: Reading, name: string): Layer | undefined {
  const { build, cursor } = reading;
  let layer = reading.timedLayer;
  if (layer?.name !== name) {
    stopTiming(reading);
    if (isCandidateReformat(name)) return undefined;
    build.timingLayer = reading.layerIndex(name);
    layer = reading.timedLayer;
    cursor.inFirstTiming = layer?.timing === undefined;
    if (layer) layer.timing ??= spanBetween(cursor.formatSpan ?? reading.record, endOf(reading.record));
  }
  return layer;
}

export function beginAttempt(reading: Reading, name: string, runner: string): Attempt | undefined {
  const layer = timeLayer(reading, name);
  const trial = layer && (currentTrial(reading) ?? beginTrial(reading, layer));
  reading.progress();
  reading.cursor.inAttempt = trial !== undefined;
  reading.cursor.kernel = undefined;
  if (!trial) return undefined;
  const attempt = {
    runner: reading.intern(runner),
    span: reading.span(),
    timedCount: 0,
    fastest: undefined,
    declined: undefined,
  };
  // Concatenation leaves no spare capacity, which matters with a million short lists.
  trial.attempts = trial.attempts.length === 0 ? [attempt] : trial.attempts.concat([attempt]);
  extendTiming(reading);
  return attempt;
}

function beginTrial(reading: Reading, layer: Layer): Trial | undefined {
  const { cursor, state } = reading;
  if (state.trialTotal >= LIMITS.trials) {
    state.log.omitted.trials++;
    return undefined;
  }
  state.trialTotal++;
  const trial = {
    format: cursor.format && reading.intern(cursor.format),
    span: cursor.formatSpan ?? reading.span(),
    shapeRange: cursor.profile,
    attempts: [],
    chosenRunner: undefined,
  };
  layer.trials.push(trial);
  cursor.inTrial = true;
  cursor.format = cursor.formatSpan = undefined;
  return trial;
}

export function currentTrial(reading: Reading): Trial | undefined {
  return reading.cursor.inTrial ? reading.timedLayer?.trials.at(-1) : undefined;
}

export function currentAttempt(reading: Reading): Attempt | undefined {
  return reading.cursor.inAttempt ? currentTrial(reading)?.attempts.at(-1) : undefined;
}

export function extendTiming(reading: Reading): void {
  const timing = reading.cursor.inFirstTiming ? reading.timedLayer?.timing : undefined;
  if (timing) extendTo(timing, reading.record);
}

/** Keeps the tactic if it is the attempt's fastest so far. "Nothing worked" is printed as a time of FLT_MAX or `inf`. */
export function offerTactic(reading: Reading, attempt: Attempt, id: string, time: string, kernel?: string): void {
  const ms = Number.parseFloat(time);
  if (!(ms < (attempt.fastest?.ms ?? 1e37))) return;
  attempt.fastest = { id: detach(id), ms, kernel: kernel ? reading.intern(kernel) : undefined };
}

export function decline(reading: Reading, runner: string, attempt: Attempt | undefined): void {
  const { declines } = reading.build;
  let entry = declines.find((other) => other.runner === runner);
  if (!entry)
    declines.push((entry = { runner: reading.intern(runner), span: reading.span(), count: 0, layerCount: 0 }));
  entry.count++;

  const layer = reading.timedLayer;
  if (!attempt || !layer) return;
  attempt.declined = reading.span();
  extendTiming(reading);
  if (layer.declinedBy?.includes(runner)) return;
  (layer.declinedBy ??= []).push(entry.runner);
  entry.layerCount++;
}
