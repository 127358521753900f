/** A place as the editor counts it: from 0, in UTF-16 units, with colour codes occupying columns. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** A stretch of the log. It is flat because a large model holds a million of them. */
export interface Span extends Position {
  readonly endLine: number;
  readonly endColumn: number;
}

export function comparePositions(a: Position, b: Position): number {
  return a.line - b.line || a.column - b.column;
}

export function isBefore(a: Position, b: Position): boolean {
  return comparePositions(a, b) < 0;
}

export function endOf(span: Span): Position {
  return { line: span.endLine, column: span.endColumn };
}

export function spanBetween(start: Position, end: Position): Span {
  return { line: start.line, column: start.column, endLine: end.line, endColumn: end.column };
}

export function copySpan({ line, column, endLine, endColumn }: Span): Span {
  return { line, column, endLine, endColumn };
}

export function contains(span: Span, position: Position): boolean {
  return !isBefore(position, span) && !isBefore(endOf(span), position);
}

/** From the start of one stretch to the end of another. */
export function spanning(first: Position, last: Span): Span {
  return { line: first.line, column: first.column, endLine: last.endLine, endColumn: last.endColumn };
}

export function inLogOrder(a: { span: Span }, b: { span: Span }): number {
  return comparePositions(a.span, b.span);
}
