import assert from 'node:assert/strict';
import { SymbolKind } from 'vscode-languageserver-types';
import { madeUpLog } from '../../bench/made-up-log';
import { MOST_SYMBOLS } from '../../src/core/features/outline';
import { MOST_LISTED_RUNS, sectionsAt } from '../../src/core/features/sections';
import { analyze, assertLike, banner, layersIn } from '../support/logs';

describe('the tree of a large log', () => {
  it('reaches every layer, however many there are', () => {
    const analysis = analyze(madeUpLog({ blocks: 1000 }));
    const leavesAt = (path) =>
      sectionsAt(analysis, path).flatMap((section, index) =>
        section.hasChildren ? leavesAt([...path, index]) : section,
      );
    const leaves = leavesAt([]).filter(({ kind }) => kind === SymbolKind.Field);
    const lines = new Set(leaves.map(({ span }) => span.line));
    assert.ok(leaves.length > MOST_SYMBOLS);
    assert.deepEqual(
      layersIn(analysis.diagnoses[0].run).filter(({ compiled }) => !lines.has(compiled.span.line)),
      [],
    );
  });

  it('reaches every run, in batches that count their failures', () => {
    const analysis = analyze(`${banner('PASSED')}\n`.repeat(MOST_LISTED_RUNS + 1) + banner('FAILED'));
    assertLike(sectionsAt(analysis, []), [
      { name: 'Runs 1 to 1,000', detail: undefined },
      { name: 'Runs 1,001 to 1,002', detail: '1 failed' },
    ]);
    assertLike(sectionsAt(analysis, [1]), [{ detail: 'Passed' }, { detail: /^Failed/ }]);
  });

  it('has nothing under an item that the log no longer has', () => {
    assert.deepEqual(sectionsAt(analyze(banner('PASSED')), [4, 2]), []);
  });
});
