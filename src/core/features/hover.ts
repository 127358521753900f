import type { Hover } from 'vscode-languageserver-types';
import { findNode } from '../derived/engine-facts';
import { engineTitle } from '../derived/run-facts';
import { itemAt } from '../model/collections';
import { joinWithDots } from '../model/text';
import type { Layer } from '../model/layer';
import { displayName } from '../derived/layer-names';
import type { Analysis } from '../model/problem';
import type { Position, Span } from '../model/span';
import { offsetAt } from '../records/line';
import type { Piece } from '../records/record';
import { declineHover } from './decline-hover';
import { termAt } from './glossary';
import { describeTensor, layerStory, nodeRows, whatIsMissing, type Row } from './layer-story';
import { codeSpan, escapeMarkdown } from './markdown';
import { producersOf, usersOf } from './navigation';
import { problemHovers } from './problem-hover';
import { toRange } from './ranges';
import { scopeAt, type Scope } from './scope';
import { layersOf, spanIn, subjectAt, type Subject } from './subject';

/** Gives the address of a link to a place in the log. */
export type Linker = (span: Span) => string;

export function hover(analysis: Analysis, piece: Piece, position: Position, link: Linker): Hover | undefined {
  const scope = scopeAt(analysis, position, piece.process);
  if (!scope) return undefined;
  const subject = subjectAt(scope, piece, position);
  const term = termAt(piece.whole, offsetAt(piece, position));
  const decline = declineHover(scope, position);
  const problems = decline ? [] : problemHovers(scope, position, link);

  const sections = [decline, ...problems, subject && describeSubject(scope, subject, link), term?.markdown].filter(
    Boolean,
  );
  if (sections.length === 0) return undefined;
  if (subject !== undefined || problems.length > 0) sections.push(whereItIs(scope));
  const span = subject?.span ?? (term ? spanIn(piece, term) : piece);
  return { contents: { kind: 'markdown', value: sections.filter(Boolean).join('\n\n---\n\n') }, range: toRange(span) };
}

/** Which process and engine the hover speaks of, where the log has several. */
function whereItIs({ diagnosis, run, engine }: Scope): string {
  const index = run.engines.length > 1 && engine ? run.engines.indexOf(engine) : undefined;
  const verdict = itemAt(diagnosis.engines, index)?.verdict.text;
  return escapeMarkdown(joinWithDots(run.process, index !== undefined && engineTitle(run, index), verdict));
}

function describeRows(rows: Row[], link: Linker): string {
  return rows
    .map(({ label, text, span }) => {
      const heading = escapeMarkdown(label);
      return `- ${span ? `[${heading}](${link(span)})` : heading}: ${escapeMarkdown(text)}`;
    })
    .join('\n');
}

function describeLayer(scope: Scope, layer: Layer, lead: string, link: Linker): string {
  const rows = describeRows(layerStory(scope, layer), link);
  return [`**${lead}** ${codeSpan(displayName(layer.name, 110))}`, rows, whatIsMissing(scope, layer)]
    .filter(Boolean)
    .join('\n\n');
}

function describeSubject(scope: Scope, subject: Subject, link: Linker): string {
  const title = codeSpan(displayName(subject.name, 110));
  if (subject.kind === 'tensor') {
    const ends = (label: string, places: { name: string; span: Span }[]) =>
      places.slice(0, 4).map(({ name, span }) => ({ label, text: displayName(name), span }));
    const rows = [
      ...ends('Written by', producersOf(scope, subject.name)),
      ...ends('Read by', usersOf(scope, subject.name)),
    ];
    return `**Tensor** ${title} ${escapeMarkdown(describeTensor(subject.tensor))}\n\n${describeRows(rows, link)}`;
  }

  const [layer] = layersOf(scope, subject);
  if (layer?.name === subject.name) return describeLayer(scope, layer, 'Layer', link);
  const node = findNode(scope.network, subject.name);
  const own = [`**Node** ${title}`, node && describeRows(nodeRows(node, false), link)];
  return [...own, layer && describeLayer(scope, layer, 'Ended up in', link)].filter(Boolean).join('\n\n');
}
