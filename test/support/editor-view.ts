import assert from 'node:assert/strict';
import { hover } from '../../src/core/features/hover';
import { definitionsOf } from '../../src/core/features/navigation';
import { scopeAt } from '../../src/core/features/scope';
import { subjectAt } from '../../src/core/features/subject';
import { analyze, piecesOf } from './logs';

/** Hovers and jumps on a word of a log. A line is given by its number from 1, or by a text that it is the first to hold. */
export function editorOf(text) {
  const [analysis, pieces, lines] = [analyze(text), piecesOf(text), text.split(/\r\n|\r|\n/)];
  const lineOf = (place) => (typeof place === 'number' ? place : lines.findIndex((line) => line.includes(place)) + 1);
  const at = (place, word) => {
    const line = lineOf(place) - 1;
    const column = lines[line]?.indexOf(word) ?? -1;
    assert.ok(column >= 0, `"${word}" is not at ${place}`);
    return { position: { line, column }, piece: pieces.findLast((it) => it.line === line && it.startColumn <= column) };
  };
  return {
    analysis,
    lineOf,
    hover: (place, word) => {
      const { piece, position } = at(place, word);
      return hover(analysis, piece, position, ({ line }) => `L${line + 1}`)?.contents.value.replace(/\\(.)/g, '$1');
    },
    jumps: (place, word) => {
      const { piece, position } = at(place, word);
      const scope = scopeAt(analysis, position);
      return definitionsOf(scope, subjectAt(scope, piece, position), position).map(({ line }) => line + 1);
    },
  };
}
