import type { DocumentSymbol, FoldingRange } from 'vscode-languageserver-types';

/**
 * Folding follows the outline. Of symbols that begin on one line the editor takes only one, so the outermost is kept.
 * Runs that overlap get no folds, since each would hide the lines of the other.
 */
export function folding(symbols: DocumentSymbol[]): FoldingRange[] {
  const ends = new Map<number, number>();
  const visit = ({ range: { start, end }, children }: DocumentSymbol) => {
    if (end.line > start.line && !ends.has(start.line)) ends.set(start.line, end.line);
    children?.forEach(visit);
  };
  let reached = -1;
  symbols.forEach((symbol, index) => {
    const { start, end } = symbol.range;
    if (start.line >= reached && end.line <= (symbols[index + 1]?.range.start.line ?? Infinity)) visit(symbol);
    reached = Math.max(reached, end.line);
  });
  return [...ends].map(([startLine, endLine]) => ({ startLine, endLine }));
}
