import { findLayer } from '../model/build';
import type { Reader } from './reader';
import type { Reading } from './reading';
import {
  beginAttempt,
  beginFormat,
  currentAttempt,
  currentTrial,
  decline,
  extendTiming,
  inferTiming,
  offerTactic,
  stopTiming,
  timeLayer,
} from './trials';

const SET_TACTIC_NAME = ' Set Tactic Name: ';

/** The commonest record of a verbose log, so only one that beats the fastest so far is taken apart. */
function readTiming(reading: Reading): void {
  const attempt = currentAttempt(reading);
  if (!attempt) return;
  const { record, cursor } = reading;
  const at = record.text.lastIndexOf(' Time: ');
  const time = at < 0 ? / time (\S+)/.exec(record.text)?.[1] : record.text.slice(at + ' Time: '.length);
  if (time === undefined) return;
  attempt.timedCount++;
  if (Number.parseFloat(time) < (attempt.fastest?.ms ?? Infinity)) {
    const [, kernel = cursor.kernel, id = ''] = /^Tactic(?: Name: (\S+) Tactic)?: (\S+)/.exec(record.text) ?? [];
    offerTactic(reading, attempt, id, time, kernel);
  }
  cursor.kernel = undefined;
}

function readFastest(reading: Reading, id: string, time: string): void {
  const attempt = currentAttempt(reading);
  if (attempt && !attempt.fastest) offerTactic(reading, attempt, id, time);
  extendTiming(reading);
}

export const tacticReaders: Reader[] = [
  { starts: ['Tactic: ', 'Tactic Name: '], read: readTiming },
  {
    includes: SET_TACTIC_NAME,
    read(reading) {
      const { text } = reading.record;
      const cut = text.indexOf(SET_TACTIC_NAME);
      const [start, end] = [cut + SET_TACTIC_NAME.length, text.indexOf(' ', cut + SET_TACTIC_NAME.length)];
      const kernel = text.slice(start, end < 0 ? undefined : end);
      reading.cursor.kernel = kernel;
      // Once selection is over, the same record names the kernel that the engine uses.
      const build = reading.phase?.kind === 'engine' ? reading.currentBuild : undefined;
      const layer = build && findLayer(build, text.slice(0, cut));
      if (layer) layer.kernel = reading.intern(kernel);
    },
  },
  {
    starts: '--------------- Timing Runner: ',
    pattern: /^-{15} Timing Runner: (.*) \((\w+)(?:\[0x[\da-f]+\])?\)/,
    phase: 'tactics',
    read: (reading, name, runner) => beginAttempt(reading, name, runner),
  },
  {
    starts: '*************** Autotuning ',
    pattern: /^\*{15} Autotuning (?:format combination|Reformat):([^*]*(?:\*(?!\*)[^*]*)*)/,
    phase: 'tactics',
    read: (reading, format) => {
      beginFormat(reading, format.trim());
    },
  },
  {
    starts: 'Fastest Tactic: ',
    pattern: /^Fastest Tactic: (\S+) Time: (\S+)/,
    read: (reading, id, time) => {
      readFastest(reading, id, time);
    },
  },
  {
    includes: ') profiling completed in ',
    pattern: /\) profiling completed in (\S+) seconds\. Fastest Tactic: (\S+) Time: (\S+)/,
    read(reading, seconds, id, time) {
      readFastest(reading, id, time);
      const { cursor, timedLayer } = reading;
      const earlier = cursor.hasExactTuningTimes ? (timedLayer?.tuningSeconds ?? 0) : 0;
      if (timedLayer) timedLayer.tuningSeconds = earlier + (Number(seconds) || 0);
      cursor.hasExactTuningTimes = true;
    },
  },
  {
    // It names no layer, and may follow a different runner that declined.
    starts: '>>>>>>>>>>>>>>> Chose Runner Type: ',
    pattern: /Type: (\w+)/,
    read(reading, runner) {
      const trial = currentTrial(reading);
      if (trial) trial.chosenRunner = reading.intern(runner);
      reading.cursor.inAttempt = false;
      extendTiming(reading);
      reading.progress();
    },
  },
  {
    includes: ' has no valid tactics',
    pattern: /\b(\w{1,60}) has no valid tactics for this config/,
    phase: 'tactics',
    read(reading, runner) {
      const attempt = currentAttempt(reading);
      decline(reading, runner, attempt?.runner === runner ? attempt : undefined);
    },
  },
  {
    // TensorRT 10's wording, which comes without a "Timing Runner" record.
    starts: 'Skipping ',
    pattern: /^Skipping (\w+): No valid tactics for (.+)/,
    phase: 'tactics',
    read: (reading, runner, name) => {
      decline(reading, runner, beginAttempt(reading, name, runner));
    },
  },
  {
    includes: '] got cached result: ',
    pattern: /^(.+) \[([^[\]]* -> [^[\]]*)\] got cached result: (\w+), tactic (\w+), (\S+) ms/,
    read(reading, name, format, runner, id, time) {
      beginFormat(reading, format);
      const attempt = beginAttempt(reading, name, runner);
      if (attempt) offerTactic(reading, attempt, id, time);
    },
  },
  {
    starts: '=============== Computing ',
    pattern: /^={15} Computing (?:costs (for)(?: (.+))?|reformatting)/,
    phase: 'tactics',
    read(reading, isLayer, name) {
      stopTiming(reading);
      beginFormat(reading, undefined);
      reading.progress();
      if (isLayer) reading.build.layersCosted++;
      if (name) timeLayer(reading, name);
    },
  },
  {
    starts: 'Constructing optimization profile number ',
    pattern: /number (\d+)/,
    read(reading, profile) {
      if (reading.currentBuild?.finished) reading.beginBuild();
      stopTiming(reading);
      reading.build.layersCosted = 0;
      reading.cursor.profile = Number(profile);
    },
  },
  {
    // In a log that is not verbose, this is the only sign that timing begins.
    starts: [
      'Local timing cache in use',
      'Global timing cache in use',
      'Timing cache disabled',
      'Detected invalid timing cache',
    ],
    phase: 'tactics',
    read(reading) {
      const saved = reading.record.text.startsWith('Global');
      // The calibration engine never has a cache, whatever the real build has.
      if (!reading.record.text.startsWith('Timing')) reading.run.timingCache = { span: reading.span(), saved };
    },
  },
  { starts: 'Some tactics do not have sufficient', read: inferTiming },
  {
    starts: 'Adding reformat layer: ',
    pattern:
      /^Adding reformat layer: Reformatted (Input|Output) Tensor (\d+) to (.+)\) from (\w+\(.{0,400}?\)) to (\w+\(.{0,400}\))/,
    read(reading, side, index, names, from, to) {
      stopTiming(reading);
      const layer = reading.layer(withoutTensor(names));
      if (!layer) return;
      (layer.reformats ??= []).push({
        span: reading.span(),
        side: side === 'Input' ? 'input' : 'output',
        index: Number(index),
        from: reading.intern(from),
        to: reading.intern(to),
      });
    },
  },
];

/** Takes `layer (tensor` apart at the bracket that is still open: both names may hold brackets of their own. */
function withoutTensor(names: string): string {
  for (let index = names.length - 1, depth = 1; index > 0; index--) {
    if (names[index] === ')') depth++;
    else if (names[index] === '(' && --depth === 0) return names.slice(0, index - 1);
  }
  return names;
}
