import type { Level } from '../model/occurrence';
import type { FrontEnd } from '../model/run';
import type { Span } from '../model/span';
import type { Placed } from './line';
import type { Series } from './series';

/** What a record's prefix says. Records with the same prefix share one. */
export interface Prefix {
  text: string;
  level: Level | undefined;
  /** Absent for the application's own loggers. */
  frontEnd: FrontEnd | undefined;
  /** Seconds by the log's clock, which has no zone. */
  time: number | undefined;
  /** The rank that the logger names. */
  rank?: number;
  /** Whether the logger wraps each message in double quotes. */
  quoted?: boolean;
}

/**
 * A `row` is an unprefixed line of the message before it, and `source` a line of code in a traceback. A
 * `logged-exception` was printed by the program's logger, so it was caught.
 */
export const RECORD_KINDS = [
  'message',
  'row',
  'traceback',
  'frame',
  'source',
  'exception',
  'logged-exception',
  'crash',
  'overflow',
] as const;

export type RecordKind = (typeof RECORD_KINDS)[number];

/** Whether a record of this kind reports a failure, whatever its words. */
export function isFatalKind(kind: RecordKind): boolean {
  return kind === 'exception' || kind === 'logged-exception' || kind === 'crash';
}

/** One message. The span covers the message alone: no wrapper, prefix or padding. */
export interface LogRecord extends Span {
  kind: RecordKind;
  prefix: Prefix | undefined;
  /** The message without colour codes. The lines of a record that continues are joined with `\n`. */
  text: string;
  /** Whether other text stands before it on its line. */
  joined: boolean;
  /** Whether it is hard to read where it stands: coloured, wrapped over rows, or quoted in JSON. */
  disguised: boolean;
  /** The label of the process that printed it. */
  process: string | undefined;
  /** Whether its line has no label of its own, and is taken for that of the line before. */
  isLabelInferred: boolean;
  /** The rows right after it, which have no records of their own: its reader reads them too. */
  series: Series | undefined;
}

/** The part of a record that lies on one line, with what is needed to show it and to map its columns. */
export interface Piece extends LogRecord, Placed {
  /** Whether a prefix or a known starter begins it, so that it cannot continue an earlier record. */
  begins: boolean;
  /** The text from its start on, with wrapper and prefix but without colour codes. */
  whole: string;
}

export type PieceSink = (piece: Piece) => void;
