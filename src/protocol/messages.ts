import type { DocumentSymbol, Location, Position as LspPosition } from 'vscode-languageserver-types';
import type { SeverityOverrides } from '../core/features/problems';
import type { Outcome } from '../core/model/problem';
import type { Span } from '../core/model/span';
import type { Comparison, Headline, Report } from '../core/report/data';

// What the extension and the server say to each other beyond LSP. `source` is always the URI of the original log,
// and a `Span` is always in the original's positions.

export const LANGUAGE_ID = 'tensorrt-log';
export const RULE_SCHEME = 'tensorrt-log-rule';

export interface Settings {
  severity?: SeverityOverrides;
}

export interface InitializationOptions extends Settings {
  /** Whether the client is our extension, which has the `tensorrtLog.` commands and the virtual documents. */
  isExtension?: boolean;
}

export interface RunChoice {
  source: string;
  /** From 0. */
  run?: number;
}

export interface Requests {
  /** The text of a readable view. */
  view: (params: { uri: string }) => string;
  /** Where best to show a span: in a view that is open, in the original, or in a new view. */
  locate: (params: { source: string; span: Span; activeUri?: string; as?: 'section' | 'view' }) => Location;
  original: (params: { uri: string; position: LspPosition }) => Location;
  layerAt: (params: { uri: string; position: LspPosition }) => string | null;
  layers: (params: { source: string }) => { name: string; label: string; type?: string }[];
  outline: (params: { source: string }) => DocumentSymbol[];
  runs: (params: { source: string }) => Headline[];
  report: (params: RunChoice & { whole?: boolean }) => Report;
  compare: (params: { before: RunChoice; after: RunChoice }) => Comparison;
  bugReport: (params: RunChoice) => string;
  /** Gives the reasons for those of the files that were not used. */
  attach: (params: { source: string; files: string[] }) => string[];
  rule: (params: { code: string }) => string;
}

export interface Status {
  source: string;
  outcome: Outcome | 'cancelled' | 'none';
  text: string;
  span?: Span;
  needsView: boolean;
  /** Whether the editor gives the original no colours, or does not hand it over at all. */
  isLarge: boolean;
}

export interface Notifications {
  /** To the server: the views and files that are on show. An analysis lives while one of these or a document uses it. */
  inUse: { uris: string[] };
  status: Status;
  viewChanged: { uri: string };
}

/** The server's one request to the extension: the workspace's files of these names, as URIs. */
export const FIND_FILES = 'tensorrtLog/findFiles';

export const method = (name: keyof Requests | keyof Notifications): string => `tensorrtLog/${name}`;
