import type { Location } from 'vscode-languageserver-types';
import { landingIn } from '../core/features/landing';
import { needsReadableView } from '../core/features/readable-view';
import { scopeAt } from '../core/features/scope';
import type { Span } from '../core/model/span';
import type { LocateParams } from '../protocol/messages';
import { isWholeView, viewSpecOf, viewUri, type ViewSpec } from '../protocol/view-uri';
import { pieceAt } from './log-source';
import type { Logs } from './logs';
import { isLarge } from './status';
import type { Surface } from './surface';
import { around, placerFor, sectionOf } from './view-places';

/** The editor draws no more of a line, unless it wraps it. */
const DRAWN_COLUMNS = 10_000;

/** The part of a record that a jump to it lands on. It lies on one line. */
export async function landingOf({ analysis, text }: Surface, span: Span): Promise<Span> {
  const piece = await pieceAt(text, span);
  const scope = piece && scopeAt(analysis, span, piece.process);
  return firstLineOf(scope ? landingIn(scope, piece, span) : span);
}

function firstLineOf(span: Span): Span {
  return span.line === span.endLine ? span : { ...span, endLine: span.line, endColumn: span.column + 1 };
}

/** Where best to show a part of the log: in a view that is open, in the original if that is readable, else in a new view. */
export function locate(logs: Logs, params: LocateParams): Promise<Location> {
  const { source, span, activeUri, as } = params;
  return logs.withSurface(source, async (original) => {
    const { log, analysis } = original;
    const target = as === 'view' ? firstLineOf(span) : await landingOf(original, span);
    const isOwnSection = as === 'section' && isLarge(log, analysis);
    const open = isOwnSection ? [] : logs.openViewsOf(source);
    const candidates = [
      ...open.filter((uri) => uri === activeUri),
      ...open.filter(isWholeView),
      ...newViewsFor(original, params).map(viewUri),
    ];
    for (const uri of candidates) {
      const range = await logs.withSurface(uri, (surface) => surface.fromOriginal(target));
      if (range) return { uri, range };
    }
    return (await placerFor(log, analysis, [target]))(target);
  });
}

/** The views worth opening for it, the best first. They have the form of the view at hand. */
function newViewsFor({ log, analysis }: Surface, { source, span, activeUri = '', as }: LocateParams): ViewSpec[] {
  const whole = { source, compact: viewSpecOf(activeUri)?.compact };
  if (isLarge(log, analysis)) return [{ ...whole, ...(as === 'section' ? sectionOf : around)(span, analysis) }];
  // A log can be longer than the first page of its view without being large.
  if (log.isViewOnly) return [whole, { ...whole, ...around(span, analysis) }];
  const isHardToRead = span.column >= DRAWN_COLUMNS || (needsReadableView(analysis.log) && activeUri !== source);
  return as === 'view' || isHardToRead ? [whole] : [];
}
