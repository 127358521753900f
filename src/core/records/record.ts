import type { Level } from '../model/problem';
import type { FrontEnd } from '../model/run';
import type { Span } from '../model/span';

/** What a record's prefix says. Records with the same prefix share one. */
export interface Prefix {
  text: string;
  level: Level | undefined;
  /** Absent for the application's own loggers. */
  frontEnd: FrontEnd | undefined;
  /** Seconds by the log's clock, which has no zone. */
  time: number | undefined;
  /** Whether the logger wraps each message in double quotes. */
  quoted?: boolean;
}

export type RecordKind = 'message' | 'traceback' | 'frame' | 'exception' | 'crash' | 'overflow';

/** A colour code that stood before the character at `offset`. */
export interface Gap {
  offset: number;
  width: number;
}

/** One message. The span covers the message alone: no wrapper, prefix or padding. */
export interface LogRecord extends Span {
  kind: RecordKind;
  prefix: Prefix | undefined;
  /** The message without colour codes. The lines of a record that continues are joined with `\n`. */
  text: string;
  /** Whether other text stands before it on its line. */
  joined: boolean;
  /** Whether it held colour codes. */
  coloured: boolean;
}

/** The part of a record that lies on one line, with what is needed to show it and to map its columns. */
export interface Piece extends LogRecord {
  /** Whether a prefix or a known starter begins it, so that it cannot continue an earlier record. */
  begins: boolean;
  /** The text from `startColumn` on, with wrapper and prefix but without colour codes. */
  whole: string;
  startColumn: number;
  gaps: Gap[] | undefined;
}

type Columns = Pick<Piece, 'startColumn' | 'gaps'>;

/** The column in the original of the character at `offset` in `piece.whole`. */
export function columnAt({ startColumn, gaps }: Columns, offset: number): number {
  let column = startColumn + offset;
  if (gaps) for (const gap of gaps) if (gap.offset <= offset) column += gap.width;
  return column;
}

/** The inverse of `columnAt`. A column inside a colour code gives the character after it. */
export function offsetAt({ startColumn, gaps }: Columns, column: number): number {
  let offset = column - startColumn;
  for (const gap of gaps ?? []) if (gap.offset < offset) offset = Math.max(gap.offset, offset - gap.width);
  return Math.max(0, offset);
}
