import type { Build } from '../model/build';
import type { Reader } from './reader';
import type { Reading } from './reading';
import { inferTiming, stopTiming } from './trials';

/** The engine phase of a build that is not finished yet. Without `--verbose` this may be the first that is seen of it. */
function assembling(reading: Reading): Build {
  const build = reading.currentBuild?.finished ? reading.beginBuild() : reading.build;
  inferTiming(reading);
  stopTiming(reading);
  reading.enter('engine');
  reading.progress();
  return build;
}

export function finishBuild(reading: Reading): Build {
  const { build } = reading;
  stopTiming(reading);
  build.finished ??= reading.span();
  reading.succeed();
  return build;
}

/** TensorRT 10 may build one engine per backend strategy, and keeps the one that it expects to be fastest. */
function compareStrategies(reading: Reading, isBest: boolean): void {
  const { cursor, run } = reading;
  const loser = run.builds[(isBest ? cursor.bestBuild : cursor.build) ?? -1];
  if (loser) loser.purpose = 'discarded';
  if (isBest) cursor.bestBuild = cursor.build;
  else cursor.build = cursor.bestBuild ?? cursor.build;
}

export const engineReaders: Reader[] = [
  { starts: 'Formats and tactics selection completed', read: assembling },
  { starts: 'Detected ', pattern: /^Detected \d+ inputs and \d+ output/, read: assembling },
  {
    // Some versions print activation memory before block assignment and again after it. The last is the true one.
    starts: ['Total ', 'Max Scratch Memory'],
    pattern: /^\w+ (Activation|Weights|Scratch) Memory: (\d+)/,
    phase: 'engine',
    read({ build }, kind, bytes) {
      build[kind === 'Activation' ? 'activationBytes' : kind === 'Weights' ? 'weightBytes' : 'scratchBytes'] =
        Number(bytes);
    },
  },
  {
    starts: 'Layer: ',
    pattern:
      /^Layer: (.+) Host ?Persistent: (\d+)(?: bytes)? Device ?Persistent: (\d+)(?: bytes)?(?: Scratch Memory: (\d+))?/,
    read(reading, name, host, device, scratch) {
      const layer = reading.layer(name);
      if (!layer) return;
      const scratchBytes = scratch ? Number(scratch) : undefined;
      layer.memory = { span: reading.span(), hostBytes: Number(host), deviceBytes: Number(device), scratchBytes };
    },
  },
  { starts: ['Finalize: ', 'Kernel: ', '[BlockAssignment] ', 'Debug synchronize completed', '(foreignNode) '] },
  {
    starts: 'Engine generation completed in ',
    pattern: /in (\d\S*) seconds/,
    read(reading, seconds) {
      if (reading.currentBuild?.seconds !== undefined) reading.beginBuild();
      reading.enter('engine');
      finishBuild(reading).seconds = Number(seconds);
    },
  },
  {
    starts: 'Use backend strategy ',
    read({ cursor }) {
      cursor.bestBuild = cursor.build;
    },
  },
  {
    starts: ['Chose this engine with backend strategy', 'Skip backend strategy'],
    read: (reading) => {
      compareStrategies(reading, reading.record.text.startsWith('Chose'));
    },
  },
  {
    starts: 'Engine built in ',
    pattern: /^Engine built in (\d\S*) sec/,
    trtexec: true,
    read(reading, seconds) {
      reading.run.built = { span: reading.span(), seconds: Number(seconds) };
      if (reading.phase?.kind !== 'load') reading.enter('engine');
      finishBuild(reading);
    },
  },
  { starts: 'Loaded engine size: ', phase: 'load' },
  {
    starts: ['Engine deserialized in ', 'Deserialization required ', 'Created execution context'],
    read: (reading) => {
      reading.progress();
    },
  },
];
