import { URI } from 'vscode-uri';
import type { Filter } from '../core/features/view-filters';
import { displayName } from '../core/derived/layer-names';
import { baseName } from '../core/model/text';
import type { Position } from '../core/model/span';

export const VIEW_SCHEME = 'tensorrt-log-view';

/** Which records of which log a readable view shows. The view's URI holds all of it, so a view survives a reload. */
export interface ViewSpec {
  source: string;
  filter?: Filter;
  from?: Position;
  to?: Position;
  /** Whether a mark of severity and the time since the start stand in the place of prefixes. */
  compact?: true;
}

export function sourceName(source: string): string {
  return baseName(URI.parse(source).path);
}

function titleOf({ filter, from, compact }: ViewSpec): string {
  const selection = {
    layer: filter?.kind === 'layer' && displayName(filter.name, 30),
    process: filter?.kind === 'process' && (displayName(filter.name, 30) || 'unlabelled'),
    problems: 'problems',
    'no-verbose': 'no verbose',
  };
  const title = [filter && selection[filter.kind], from && `from line ${from.line + 1}`, compact && 'compact']
    .filter(Boolean)
    .join(', ');
  return title.replace(/[/\\]/g, '∕') || 'readable';
}

export function viewUri({ source, filter, from, to, compact }: ViewSpec): string {
  const position = (place: Position | undefined) => place && { line: place.line, column: place.column };
  const spec = { source, filter, from: position(from), to: position(to), compact };
  // The file extension gives the view our language.
  const path = `/${sourceName(source)} (${titleOf(spec)}).trtlog`;
  return URI.from({ scheme: VIEW_SCHEME, path, query: JSON.stringify(spec) }).toString();
}

export function viewSpecOf(uri: string): ViewSpec | undefined {
  return uri.startsWith(`${VIEW_SCHEME}:`) ? (JSON.parse(URI.parse(uri).query) as ViewSpec) : undefined;
}

/** Whether a URI is that of a view of every record, in either form. */
export function isWholeView(uri: string): boolean {
  const spec = viewSpecOf(uri);
  return spec !== undefined && !spec.filter && !spec.from && !spec.to;
}

/** The original behind a URI, which may be the original itself. */
export function sourceOf(uri: string): string {
  return viewSpecOf(uri)?.source ?? uri;
}
