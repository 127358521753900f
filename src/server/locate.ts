import type { Location } from 'vscode-languageserver-types';
import { toRange } from '../core/features/ranges';
import { needsReadableView } from '../core/features/readable-view';
import { endOf, type Span } from '../core/model/span';
import type { Logs } from './logs';
import type { LocateParams } from '../protocol/messages';
import { isLarge } from './publisher';
import { viewUri } from '../protocol/view-uri';

/** A view that is opened for one record shows this much around it. */
const CONTEXT = { lines: 2000, columns: 200_000 };

/** Where best to show a part of the log: in a view that is open, in the original if that is readable, else in a new view. */
export function locate(logs: Logs, { source, span, activeUri, as }: LocateParams): Promise<Location> {
  const start = {
    ...span,
    endLine: span.line,
    endColumn: span.line === span.endLine ? span.endColumn : span.column + 1,
  };
  const within = (uri: string) =>
    logs.withSurface(uri, (surface) => {
      const range = surface.fromOriginal(start);
      return range && { uri, range };
    });

  return logs.withSurface(source, async ({ log, analysis }) => {
    const [whole, large] = [viewUri({ source }), isLarge(log, analysis)];
    const open =
      as === 'section' && large ? [] : logs.openViewsOf(source).filter((uri) => uri === activeUri || uri === whole);
    const wantsView = as === 'view' || (needsReadableView(analysis.log) && activeUri !== source);
    const fresh = large
      ? [viewUri({ source, ...(as === 'section' ? { from: span, to: endOf(span) } : around(span)) })]
      : wantsView
        ? [whole]
        : [];
    for (const uri of [...open.sort((a, b) => Number(b === activeUri) - Number(a === activeUri)), ...fresh]) {
      const location = await within(uri);
      if (location) return location;
    }
    return { uri: source, range: toRange(start) };
  });
}

function around({ line, column }: Span) {
  if (column > CONTEXT.columns)
    return { from: { line, column: column - CONTEXT.columns }, to: { line, column: column + CONTEXT.columns } };
  return {
    from: { line: Math.max(0, line - CONTEXT.lines), column: 0 },
    to: { line: line + CONTEXT.lines, column: 0 },
  };
}
