import { codeBlock, codeSpan } from '../features/markdown';
import { countedMessage } from '../features/problems';
import type { Diagnosis } from '../model/problem';
import { inLogOrder } from '../model/span';
import { excerpt } from '../model/text';
import { redact, type Identity } from './redact';
import { factsOf } from './run-report';

const MOST_RECORDS = 25;
const MOST_WARNINGS = 8;

/** Markdown for an issue tracker. Its parts are bounded, so it stays far below GitHub's 65,536 characters. */
export function bugReport({ run, verdict, problems }: Diagnosis, identity: Identity): string {
  const root = problems.find((problem) => problem.rootCause);
  const own = run.occurrences.find(({ span }) => span === root?.span);
  const records = root
    ? [...(own ? [{ span: root.span, message: own.text }] : []), ...root.related.slice(0, MOST_RECORDS)].sort(
        inLogOrder,
      )
    : [];
  const warnings = problems.filter((problem) => problem !== root && ['error', 'warning'].includes(problem.severity));

  const sections = [
    '### Result',
    codeSpan(verdict.text),
    '### Environment',
    factsOf(run)
      .slice(0, 25)
      .map(({ label, value }) => `- ${label}: ${codeSpan(excerpt(value))}`)
      .join('\n'),
    run.command && `### Command\n\n${codeBlock(run.command.slice(0, 4000), 'sh')}`,
    root && `### Root cause\n\n${codeSpan(root.message)} (${root.code})`,
    records.length > 0 &&
      `### Records\n\n${codeBlock(records.map(({ span, message }) => `line ${span.line + 1}: ${message}`).join('\n'), 'text')}`,
    warnings.length > 0 &&
      `### Other problems\n\n${warnings
        .slice(0, MOST_WARNINGS)
        .map((problem) => `- ${codeSpan(countedMessage(problem))}`)
        .join('\n')}`,
  ];
  return `${redact(sections.filter(Boolean).join('\n\n'), identity)}\n`;
}
