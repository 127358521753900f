import { CodeActionKind, type CodeAction, type CodeLens, type Command, type Range } from 'vscode-languageserver-types';
import { plainLabel } from '../core/features/plain-text';
import { needsReadableView } from '../core/features/readable-view';
import { rankedProblems, type SeverityOverrides } from '../core/features/problems';
import { endOf, isBefore } from '../core/model/span';
import type { Surface } from './surface';
import { viewSpecOf, viewUri } from '../protocol/view-uri';

const MOST_RUNS_WITH_LENSES = 500;

const command = (title: string, name: string, ...values: unknown[]): Command => ({
  title,
  command: `tensorrtLog.${name}`,
  arguments: values,
});

export function codeLenses(surface: Surface, isExtension: boolean): CodeLens[] {
  const { analysis, log, view, uri } = surface;
  const atLine = (line: number): Range => ({ start: { line, character: 0 }, end: { line, character: 0 } });
  const lenses = analysis.diagnoses
    .flatMap(({ run, verdict }, index) => {
      const range = surface.fromOriginal(run.span);
      return range ? { range: atLine(range.start.line), verdict, index } : [];
    })
    .slice(0, MOST_RUNS_WITH_LENSES)
    .flatMap(({ range, verdict, index }) => {
      if (!isExtension) return { range, command: { title: verdict.text, command: '' } };
      return [
        command(plainLabel(verdict.text), 'reveal', log.uri, verdict.span),
        command('Show Report', 'showReport', log.uri, index),
      ].map((action) => ({ range, command: action }));
    });
  if (!isExtension) return lenses;

  const spec = viewSpecOf(uri);
  const next = spec && view?.next && command('Next Page', 'openView', viewUri({ ...spec, from: view.next }));
  const top = [
    view
      ? command('Show Original', 'showOriginal')
      : needsReadableView(analysis.log) && command('Open Readable View', 'openReadableView'),
    next,
  ];
  return [
    ...lenses,
    ...top.flatMap((action) => (action ? { range: atLine(0), command: action } : [])),
    ...(next ? [{ range: atLine(view.lineCount - 1), command: next }] : []),
  ];
}

export function quickFixes(surface: Surface, range: Range, overrides: SeverityOverrides | undefined): CodeAction[] {
  const [start, end] = [surface.toOriginal(range.start), surface.toOriginal(range.end)];
  const problems = rankedProblems(surface.analysis, overrides).filter(
    ({ span }) => !isBefore(end, span) && !isBefore(endOf(span), start),
  );
  const commands = problems.flatMap(({ code, suggestions }) => [
    ...suggestions.flatMap(({ text, command: line }) => {
      const change = text.slice(text.lastIndexOf(': ') + 2, -1).replaceAll('`', '');
      return line ? command(`Copy trtexec command: ${change}`, 'copyCommand', line) : [];
    }),
    command(`Silence ${code}`, 'silence', code),
  ]);
  return [...new Map(commands.map((action) => [action.title, action])).values()].map((action) => ({
    title: action.title,
    kind: CodeActionKind.QuickFix,
    command: action,
  }));
}
