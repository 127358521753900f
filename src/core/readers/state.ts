import type { Metric } from '../model/benchmark';
import type { Log } from '../model/run';
import type { Span } from '../model/span';

/** A heading after which rows have no opening words of their own. */
export type Table =
  'options' | 'device' | 'layer-names' | 'placement-list' | 'profile-name-first' | 'profile-name-last' | 'metric-block';

/** Where the readers are within the current run. It holds indexes, not objects, so that the state stays a tree. */
export interface Cursor {
  time: number | undefined;
  /** The clock before it last moved. */
  previousTime: number | undefined;
  table: Table | undefined;
  build: number | undefined;
  networkIsBuilt: boolean;
  profile: number;

  format: string | undefined;
  formatSpan: Span | undefined;
  /** Whether the timed layer's last trial and last attempt are the ones that the log is now speaking of. */
  inTrial: boolean;
  inAttempt: boolean;
  inFirstTiming: boolean;
  kernel: string | undefined;
  hasExactTuningTimes: boolean;

  /** The build whose backend strategy is winning. */
  bestBuild: number | undefined;
  device: 'GPU' | 'DLA';
  profileColumns: number;
  metric: Metric | undefined;
  /** How often each name occurred in the current list of layers. */
  rowCounts: Map<string, number>;
  startupCpuMib: number | undefined;
  processEnded: boolean;

  /** The ONNX node that the parser is complaining of. */
  failingNode: { operator?: string; name?: string } | undefined;
  sightingIndex: Map<string, number>;
}

/** All that parsing remembers: plain data, so that a snapshot can read on in a copy-on-write draft of it. */
export interface State {
  log: Log;
  cursor: Cursor;
  layerTotal: number;
  trialTotal: number;
}

export function createCursor(): Cursor {
  return {
    time: undefined,
    previousTime: undefined,
    table: undefined,
    build: undefined,
    networkIsBuilt: false,
    profile: 0,
    format: undefined,
    formatSpan: undefined,
    inTrial: false,
    inAttempt: false,
    inFirstTiming: false,
    kernel: undefined,
    hasExactTuningTimes: false,
    bestBuild: undefined,
    device: 'GPU',
    profileColumns: 0,
    metric: undefined,
    rowCounts: new Map(),
    startupCpuMib: undefined,
    processEnded: false,
    failingNode: undefined,
    sightingIndex: new Map(),
  };
}

export function createState(): State {
  return {
    log: {
      runs: [],
      end: { line: 0, column: 0 },
      counts: { records: 0, unclassified: 0, joined: 0, longestJoined: 0, coloured: 0 },
      omitted: { characters: 0, runs: 0, layers: 0, trials: 0, messages: 0, records: 0 },
    },
    cursor: createCursor(),
    layerTotal: 0,
    trialTotal: 0,
  };
}
