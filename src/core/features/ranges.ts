import type { Position as LspPosition, Range } from 'vscode-languageserver-types';
import type { Position, Span } from '../model/span';

export function toRange({ line, column, endLine, endColumn }: Span): Range {
  return { start: { line, character: column }, end: { line: endLine, character: endColumn } };
}

export function toSpan({ start, end }: Range): Span {
  return { line: start.line, column: start.character, endLine: end.line, endColumn: end.character };
}

export function toPosition({ line, character }: LspPosition): Position {
  return { line, column: character };
}
