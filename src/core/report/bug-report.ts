import { engineTitle } from '../derived/run-facts';
import { codeBlock, codeSpan } from '../features/markdown';
import { countedMessage } from '../features/problems';
import type { Analysis, Diagnosis } from '../model/problem';
import { inLogOrder } from '../model/span';
import { excerpt } from '../model/text';
import { formatCount, plural } from '../model/units';
import { withoutControls } from './controls';
import type { Identity } from './private-text';
import { redactorFor } from './redact';
import { factsOf } from './run-report';

const MOST_FACTS = 25;
const MOST_ENGINES = 20;
const MOST_RECORDS = 25;
const MOST_WARNINGS = 8;
const LONGEST_COMMAND = 4000;
/** Less than the model keeps of a message, so that a cut is always ours and has its ellipsis. */
const LONGEST_MESSAGE = 590;

/** Makes text from the log fit to be shown. */
type Quote = (text: string) => string;

/**
 * Markdown for an issue tracker, on one run of a log. Its parts are bounded, so it stays far below GitHub's 65,536
 * characters. `identity` is what an `IdentityLearner` found in the whole log.
 */
export function bugReport(analysis: Analysis, diagnosis: Diagnosis, identity: Identity): string {
  // A first draft gathers the quotations, since a name that one of them gives away must go from all of them.
  const quotations: string[] = [];
  compose(analysis, diagnosis, (text) => {
    quotations.push(text);
    return text;
  });
  const report = compose(analysis, diagnosis, redactorFor(quotations, identity));
  const caution = identity.isPartial
    ? '\n\nThe log holds too many names and secrets to learn them all: some may remain above.'
    : '';
  return `${withoutControls(report)}${caution}\n`;
}

function compose({ diagnoses }: Analysis, diagnosis: Diagnosis, quote: Quote): string {
  const { run, verdict, problems } = diagnosis;
  const span: Quote = (text) => codeSpan(quote(cut(text, LONGEST_MESSAGE)));
  const root = problems.find((problem) => problem.rootCause);
  const own = run.occurrences.find((occurrence) => occurrence.span === root?.span);
  const records = [
    ...(own ? [{ span: own.span, message: own.text }] : []),
    ...(root?.related.slice(0, MOST_RECORDS) ?? []),
  ]
    .sort(inLogOrder)
    .map((record) => `line ${record.span.line + 1}: ${quote(cut(record.message, LONGEST_MESSAGE))}`);
  const others = problems
    .filter((problem) => problem !== root && ['error', 'warning'].includes(problem.severity))
    .slice(0, MOST_WARNINGS)
    .map((problem) => `- ${span(countedMessage(problem))}`);
  const facts = factsOf(run)
    .slice(0, MOST_FACTS)
    .map(({ label, value }) => `- ${quote(label)}: ${span(excerpt(value))}`);
  const which = `Run ${formatCount(diagnoses.indexOf(diagnosis) + 1)} of ${formatCount(diagnoses.length)}`;

  const sections: [string, string | undefined][] = [
    [
      'Result',
      `${span(verdict.text)}\n\n${which}${run.process ? ` (${span(run.process)})` : ''}, from line ${run.span.line + 1} of the log.`,
    ],
    ['Engines', engineList(diagnosis, span).join('\n')],
    ['Environment', facts.join('\n')],
    ['Command', run.command && codeBlock(quote(cut(run.command, LONGEST_COMMAND)), 'sh')],
    ['Root cause', root && `${span(root.message)} (${root.code})`],
    ['Records', records.length > 0 ? codeBlock(records.join('\n'), 'text') : undefined],
    ['Other problems', others.join('\n')],
  ];
  return sections.flatMap(([title, body]) => (body ? `### ${title}\n\n${body}` : [])).join('\n\n');
}

/** Of too many, those that did not pass are listed first. The run's own verdict speaks for a single engine. */
function engineList({ run, engines }: Diagnosis, span: Quote): string[] {
  if (engines.length < 2) return [];
  const rows = [...engines.entries()]
    .sort(([, a], [, b]) => Number(a.outcome === 'passed') - Number(b.outcome === 'passed'))
    .slice(0, MOST_ENGINES)
    .sort(([a], [b]) => a - b)
    .map(
      ([index, { engine, verdict }]) =>
        `- ${span(excerpt(engineTitle(run, index)))}, line ${engine.span.line + 1}: ${span(verdict.text)}`,
    );
  return engines.length > rows.length
    ? [...rows, `- and ${plural(engines.length - rows.length, 'more engine')}`]
    : rows;
}

/** Unlike `excerpt`, it keeps spaces and line breaks. */
function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}
