import type { Omissions } from './limits';
import type { Run } from './run';
import type { Position } from './span';

export interface RecordCounts {
  records: number;
  /** Records that no reader and no rule knew. */
  unclassified: number;
  /** Records that begin in the middle of a line. */
  joined: number;
  /** The furthest column at which one of those begins. */
  longestJoined: number;
  /** Records that are hard to read where they stand: coloured, wrapped over rows, or quoted in JSON. */
  disguised: number;
}

export interface Log {
  /** In the order in which they begin. Those of different processes may overlap. */
  readonly runs: readonly Run[];
  readonly end: Position;
  readonly counts: Readonly<RecordCounts>;
  readonly omitted: Readonly<Omissions>;
}
