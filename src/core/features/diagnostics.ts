import type { Diagnostic, DiagnosticSeverity, Location } from 'vscode-languageserver-types';
import { SEVERITIES, type Problem } from '../model/problem';
import type { Span } from '../model/span';
import { countedMessage } from './problems';

export function toDiagnostic(problem: Problem, locate: (span: Span) => Location, rulePage?: string): Diagnostic {
  return {
    source: 'TensorRT',
    code: problem.code,
    codeDescription: rulePage ? { href: rulePage } : undefined,
    severity: (SEVERITIES.indexOf(problem.severity) + 1) as DiagnosticSeverity,
    message: countedMessage(problem),
    range: locate(problem.span).range,
    // The places of a harmless message's repeats would only make the panel long.
    relatedInformation: problem.related
      .slice(0, problem.severity === 'error' ? undefined : 5)
      .map(({ span, message }) => ({ location: locate(span), message })),
  };
}
