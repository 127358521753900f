import assert from 'node:assert/strict';
import { needsReadableView, PAGE, ReadableView } from '../../src/core/features/readable-view';
import { predicateFor } from '../../src/core/features/view-filters';
import { PYTHON_FAILURE } from '../support/fixtures';
import { FORMS } from '../support/forms';
import { analyze, piecesOf, sample } from '../support/logs';

const LOG = sample('failed-build');

function viewOf(text, filter) {
  const view = new ReadableView();
  for (const piece of piecesOf(text).filter(predicateFor(analyze(text), filter))) view.add(piece);
  return view;
}

describe('the readable view', () => {
  const mangled = FORMS['line breaks turned into spaces'](FORMS['colour codes'](LOG));

  it('is needed for lost line breaks and for colour codes, but not for a stray record', () => {
    const texts = [
      FORMS['line breaks turned into spaces'](LOG),
      FORMS['colour codes'](LOG),
      LOG,
      LOG.replace('Orin\n', 'Orin\x1b[0m'),
    ];
    assert.deepEqual(
      texts.map((text) => needsReadableView(analyze(text).log)),
      [true, true, false, false],
    );
  });

  it('restores the lines', () => {
    assert.deepEqual(viewOf(mangled).text.split('\n'), LOG.split('\n').filter(Boolean));
  });

  it('maps each problem to the same text, and back', () => {
    const view = viewOf(mangled);
    for (const { span } of analyze(mangled).diagnoses[0].problems) {
      const shown = view.fromOriginal(span);
      assert.equal(
        view.text.split('\n')[shown.line].slice(shown.column, shown.endColumn),
        mangled.slice(span.column, span.endColumn),
      );
      assert.deepEqual(view.toOriginal(shown), { line: span.line, column: span.column });
    }
  });

  it('says where the next page begins', () => {
    const view = new ReadableView();
    const [piece] = piecesOf('x');
    for (let line = 0; view.add({ ...piece, startLine: line });) line++;
    assert.deepEqual(view.next, { line: PAGE.lines, column: 0 });
  });

  it('hides verbose records, with the tables that belong to them', () => {
    const { text } = viewOf(sample('passed-fp16'), { kind: 'no-verbose' });
    assert.doesNotMatch(text, /\[V\]|^Layer\(/m);
    assert.match(text, /Throughput[^]*&&&& PASSED/);
  });

  it('shows only problems, and maps nothing to what it hides', () => {
    const view = viewOf(PYTHON_FAILURE, { kind: 'problems' });
    assert.deepEqual(
      view.text.split('\n').map((line) => line.trim().slice(0, 4)),
      ['[03/', 'Trac', 'File', 'File', 'Attr', 'Segm'],
    );
    assert.equal(view.fromOriginal({ line: 0, column: 3, endLine: 0, endColumn: 9 }), undefined);
  });

  it("shows only one layer's records, with the timings that do not name it", () => {
    const { text } = viewOf(LOG, { kind: 'layer', name: '/stem/Conv + /stem/Relu' });
    assert.deepEqual(
      [/Tactic Name/g, /Autotuning/g, /Parsing node/g].map((pattern) => text.match(pattern).length),
      [8, 2, 2],
    );
    assert.doesNotMatch(text, /Runner: \/(?:backbone|head)/);
  });
});
