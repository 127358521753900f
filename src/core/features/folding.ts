import type { DocumentSymbol, FoldingRange } from 'vscode-languageserver-types';

/** Folding follows the outline. Of symbols that begin on one line the editor takes only one, so the outermost is kept. */
export function folding(symbols: DocumentSymbol[]): FoldingRange[] {
  const ends = new Map<number, number>();
  const visit = ({ range: { start, end }, children }: DocumentSymbol) => {
    if (end.line > start.line && !ends.has(start.line)) ends.set(start.line, end.line);
    children?.forEach(visit);
  };
  symbols.forEach(visit);
  return [...ends].map(([startLine, endLine]) => ({ startLine, endLine }));
}
