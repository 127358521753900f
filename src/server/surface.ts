import type { DocumentSymbol, Position as LspPosition, Range } from 'vscode-languageserver-types';
import { compactGutters } from '../core/features/compact-form';
import { toPosition, toRange, toSpan } from '../core/features/ranges';
import { ReadableView } from '../core/features/readable-view';
import { predicateFor } from '../core/features/view-filters';
import type { Analysis } from '../core/model/problem';
import { endOf, isBefore, spanBetween, type Position, type Span } from '../core/model/span';
import { startOf } from '../core/records/line';
import { piecesIn, type LaidOutText } from './log-source';
import type { TrackedLog } from './tracked-log';
import { viewSpecOf, type ViewSpec } from '../protocol/view-uri';

/** What the user is looking at: the original or a view of it. It maps positions both ways, so no feature knows about views. */
export class Surface {
  constructor(
    readonly uri: string,
    readonly log: TrackedLog,
    readonly analysis: Analysis,
    readonly view?: ReadableView,
  ) {}

  get text(): LaidOutText {
    return { source: this.log.source, layout: this.analysis.log.layout };
  }

  /** The one process that a view is limited to. */
  get onlyProcess(): string | undefined {
    const filter = viewSpecOf(this.uri)?.filter;
    return filter?.kind === 'process' ? filter.name : undefined;
  }

  toOriginal(position: LspPosition): Position {
    return this.view?.toOriginal(toPosition(position)) ?? toPosition(position);
  }

  /** Undefined where the view does not show that part of the log. */
  fromOriginal(span: Span): Range | undefined {
    const shown = this.view ? this.view.fromOriginal(span) : span;
    return shown && toRange(shown);
  }

  /** The stretch of the original that is on show. */
  get extent(): Span {
    const end = this.view ? this.toOriginal({ line: Infinity, character: Infinity }) : this.analysis.log.end;
    return spanBetween(this.toOriginal({ line: 0, character: 0 }), end);
  }

  symbols(symbols: DocumentSymbol[]): DocumentSymbol[] {
    if (!this.view) return symbols;
    return symbols.flatMap((symbol) => {
      const range = this.fromOriginal(toSpan(symbol.range));
      return range
        ? {
            ...symbol,
            range,
            selectionRange: { start: range.start, end: range.start },
            children: this.symbols(symbol.children ?? []),
          }
        : [];
    });
  }
}

export async function buildView(
  log: TrackedLog,
  analysis: Analysis,
  { filter, from, to, compact }: ViewSpec,
): Promise<ReadableView> {
  const view = new ReadableView(compact && compactGutters(analysis, filter?.kind !== 'process'));
  const isShown = predicateFor(analysis, filter);
  const start = from ?? { line: 0, column: 0 };
  const text = { source: log.source, layout: analysis.log.layout };
  for await (const pieces of piecesIn(text, spanBetween(start, to ?? { line: Infinity, column: 0 }))) {
    for (const piece of pieces) {
      // The record that ends exactly where a page begins belongs to the page before.
      const isOwn = !isBefore(startOf(piece), start) || isBefore(start, endOf(piece));
      if (isOwn && isShown(piece) && !view.add(piece)) return view;
    }
  }
  return view;
}
