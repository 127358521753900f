import type { Location } from 'vscode-languageserver-types';
import { needsReadableView } from '../core/features/readable-view';
import { endOf } from '../core/model/span';
import type { Logs } from './logs';
import type { LocateParams } from '../protocol/messages';
import { isLarge } from './status';
import { around, placerFor } from './view-places';
import { viewUri } from '../protocol/view-uri';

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
    const wantsView = as === 'view' || log.isViewOnly || (needsReadableView(analysis.log) && activeUri !== source);
    const fresh = large
      ? [viewUri({ source, ...(as === 'section' ? { from: span, to: endOf(span) } : around(span)) })]
      : wantsView
        ? [whole]
        : [];
    // A log can be longer than the first page of its view without being large.
    if (log.isViewOnly && !large) fresh.push(viewUri({ source, ...around(span) }));
    for (const uri of [...open.sort((a, b) => Number(b === activeUri) - Number(a === activeUri)), ...fresh]) {
      const location = await within(uri);
      if (location) return location;
    }
    return (await placerFor(log, analysis, [start]))(start);
  });
}
