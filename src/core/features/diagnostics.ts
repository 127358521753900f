import type { Diagnostic, DiagnosticSeverity, Location } from 'vscode-languageserver-types';
import { SEVERITIES, type Problem, type Related } from '../model/problem';
import type { Span } from '../model/span';
import { countedMessage } from './problems';

/** The editor lists these above a hover's text, where more would push cause and advice out of sight. */
const MOST_RELATED = 2;

/** The places that a diagnostic links to. The hover has them all. */
export function relatedPlaces({ related }: Problem): readonly Related[] {
  return related.slice(0, MOST_RELATED);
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
