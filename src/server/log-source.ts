import { countLeading } from '../core/model/collections';
import { LIMITS } from '../core/model/limits';
import { endOf, isBefore, type Position, type Span } from '../core/model/span';
import type { Piece } from '../core/records/record';
import { Scanner } from '../core/records/scanner';

export interface Block {
  start: Position;
}

/** A log's text, in blocks that begin at the start of a line wherever the lines are short enough. */
export interface LogSource {
  readonly blocks: readonly Block[];
  /** In characters for a document, and in bytes for a file. */
  readonly size: number;
  /** How much of `size` has been handed out by `unread`. */
  readonly consumed: number;
  textOf(index: number): string | Promise<string>;
  /** Whether text that was handed out has changed. If so, `unread` starts again from the top. */
  wasReplaced(): boolean | Promise<boolean>;
  /** The next piece of text that has not been handed out, if there is any. */
  unread(): string | undefined | Promise<string | undefined>;
}

/** Where a text ends if it begins at `start`. */
export function advance(start: Position, text: string): Position {
  const normal = text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  let [line, lastBreak] = [start.line, -1];
  for (let index = normal.indexOf('\n'); index >= 0; index = normal.indexOf('\n', index + 1)) {
    line++;
    lastBreak = index;
  }
  return { line, column: lastBreak < 0 ? start.column + normal.length : normal.length - lastBreak - 1 };
}

export function blockIndexAt(blocks: readonly Block[], position: Position): number {
  return Math.max(0, countLeading(blocks, ({ start }) => !isBefore(position, start)) - 1);
}

/**
 * Reads a stretch of the log again, a block's worth of pieces at a time. `wanted` can pass over blocks by their raw text,
 * which is far quicker than scanning them.
 */
export async function* piecesIn(
  source: LogSource,
  span: Span,
  wanted?: (text: string) => boolean,
): AsyncGenerator<Piece[]> {
  let index = blockIndexAt(source.blocks, span);
  // Within a long line, go back far enough to be sure of the start of the record.
  const isMidRecord = ({ start }: Block) =>
    start.line === span.line && start.column > Math.max(0, span.column - LIMITS.recordLength);
  while (index > 0 && isMidRecord(source.blocks[index] as Block)) index--;

  let scanner: Scanner | undefined;
  let pieces: Piece[] = [];
  let isPast = false as boolean;
  const keep = (piece: Piece) => {
    if (isBefore(endOf(span), { line: piece.line, column: piece.startColumn })) isPast = true;
    else if (
      !isBefore(endOf(piece), span) ||
      (piece.line === span.line && piece.startColumn + piece.whole.length > span.column)
    )
      pieces.push(piece);
  };
  for (let block; !isPast && (block = source.blocks[index]); index++) {
    const text = await source.textOf(index);
    if (wanted && block.start.column === 0 && /[\r\n]$/.test(text.slice(-1)) && !wanted(text)) {
      scanner = undefined;
      isPast = isBefore(endOf(span), block.start);
      continue;
    }
    (scanner ??= new Scanner(block.start)).push(text, keep);
    yield pieces;
    pieces = [];
  }
  if (!isPast) scanner?.peek(keep);
  yield pieces;
}

export async function pieceAt(source: LogSource, position: Position): Promise<Piece | undefined> {
  let found: Piece | undefined;
  for await (const pieces of piecesIn(source, { ...position, endLine: position.line, endColumn: position.column })) {
    found = pieces.at(-1) ?? found;
  }
  return found;
}
