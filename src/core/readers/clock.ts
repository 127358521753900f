import { lastRecordOf } from '../derived/run-facts';
import type { Reading } from './reading';

const SHORTEST_SILENCE_SECONDS = 10;
const MOST_SILENCES = 200;
/** A longer jump is a clock that was set, or a second logger in another time zone. */
const LONGEST_SILENCE_SECONDS = 5 * 3600;

/** Moves the run's clock to the record at hand, and books the time that has passed. */
export function tick(reading: Reading, time: number): void {
  const { cursor, run, phase } = reading;
  const startTime = cursor.time;
  cursor.previousTime = startTime;
  cursor.time = time;
  if (phase) phase.startTime ??= time;
  if (startTime === undefined) return;

  const seconds = time - startTime;
  if (phase?.startTime !== undefined) {
    // Shifting the start with a jump keeps the duration true.
    if (seconds < 0 || seconds > LONGEST_SILENCE_SECONDS) phase.startTime += seconds;
    phase.endTime = time;
  }
  if (seconds < 0 || seconds > LONGEST_SILENCE_SECONDS) return;

  const layer = cursor.hasExactTuningTimes ? undefined : reading.timedLayer;
  if (layer) layer.tuningSeconds = (layer.tuningSeconds ?? 0) + seconds;
  if (seconds >= SHORTEST_SILENCE_SECONDS && run.silences.length < MOST_SILENCES) {
    run.silences.push({ span: lastRecordOf(run), startTime, seconds });
  }
}
