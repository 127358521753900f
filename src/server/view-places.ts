import type { Location, Range } from 'vscode-languageserver-types';
import { toRange } from '../core/features/ranges';
import type { ReadableView } from '../core/features/readable-view';
import { countLeading } from '../core/model/collections';
import type { Analysis } from '../core/model/problem';
import { comparePositions, isBefore, spanBetween, type Position, type Span } from '../core/model/span';
import { viewUri, type ViewSpec } from '../protocol/view-uri';
import { buildView } from './surface';
import type { TrackedLog } from './tracked-log';

/** A view that is opened for one record shows this much around it. */
const CONTEXT = { lines: 2000, columns: 200_000 };

export type Placer = (span: Span) => Location;

/** Gives each of the spans a place that the editor can show: in the original, or else in a view, which need not be open. */
export async function placerFor(log: TrackedLog, analysis: Analysis, spans: Span[]): Promise<Placer> {
  return log.isViewOnly ? await placeInViews(log, analysis, spans) : (span) => ({ uri: log.uri, range: toRange(span) });
}

/** A long log is read a page at a time, and the stretches that hold none of the spans are passed over. */
async function placeInViews(log: TrackedLog, analysis: Analysis, spans: Span[]): Promise<Placer> {
  const places = new Map<Span, Location>();
  const pending = spans.toSorted(comparePositions);
  for (let spec: ViewSpec = { source: log.uri }; pending.length > 0;) {
    const view = await buildView(log, analysis, spec);
    const [uri, { next }] = [viewUri(spec), view];
    const onPage = pending.splice(
      0,
      countLeading(pending, (span) => !next || isBefore(span, next)),
    );
    for (const span of onPage) places.set(span, { uri, range: nearestRange(view, span) });
    if (!next || !pending[0]) break;
    const { from } = around(pending[0]);
    spec = { source: log.uri, from: isBefore(from, next) ? next : from };
  }
  return (span) => places.get(span) ?? { uri: viewUri({ source: log.uri }), range: lineStart(0) };
}

export function around({ line, column }: Span): { from: Position; to: Position } {
  if (column > CONTEXT.columns)
    return { from: { line, column: column - CONTEXT.columns }, to: { line, column: column + CONTEXT.columns } };
  return {
    from: { line: Math.max(0, line - CONTEXT.lines), column: 0 },
    to: { line: line + CONTEXT.lines, column: 0 },
  };
}

/** A view leaves out empty records, for which the line that follows them stands. */
function nearestRange(view: ReadableView, span: Span): Range {
  const shown = view.fromOriginal(span);
  if (shown) return toRange(shown);
  const rest = view.fromOriginal(spanBetween(span, { line: Infinity, column: 0 }));
  return lineStart(rest?.line ?? Math.max(0, view.lineCount - 1));
}

function lineStart(line: number): Range {
  return { start: { line, character: 0 }, end: { line, character: 0 } };
}
