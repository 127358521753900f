import type { Diagnostic, DiagnosticSeverity, Location } from 'vscode-languageserver-types';
import { sum } from '../model/collections';
import { SEVERITIES, type Problem, type Related } from '../model/problem';
import type { Span } from '../model/span';
import { countedMessage } from './problems';

/** What a hover holds without scrolling, at the editor's default size. */
const HOVER = { rows: 12, columns: 90, rowsOfAPlace: 1.5 };
const MOST_RELATED = 2;

/**
 * The places that a diagnostic links to. The editor lists them above a hover's text, so they get only the room that
 * cause and advice leave. The hover lists more, below those.
 */
export function relatedPlaces({ message, cause, suggestions, related }: Problem): readonly Related[] {
  const texts = [
    `${message} TensorRT(the code)`,
    `Root cause: ${cause} What to try:`,
    ...suggestions.map(({ text }) => text),
  ];
  const room = HOVER.rows - 1 - sum(texts, ({ length }) => Math.ceil(length / HOVER.columns));
  return related.slice(0, Math.max(0, Math.min(MOST_RELATED, Math.floor(room / HOVER.rowsOfAPlace))));
}

export function toDiagnostic(problem: Problem, locate: (span: Span) => Location, rulePage?: string): Diagnostic {
  return {
    source: 'TensorRT',
    code: problem.code,
    codeDescription: rulePage ? { href: rulePage } : undefined,
    severity: (SEVERITIES.indexOf(problem.severity) + 1) as DiagnosticSeverity,
    message: countedMessage(problem),
    range: locate(problem.span).range,
    relatedInformation: relatedPlaces(problem).map(({ span, message }) => ({ location: locate(span), message })),
  };
}
