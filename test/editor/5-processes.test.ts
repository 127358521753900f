import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';
import { hardWrap, interleave, linesOf } from '../support/wrappers';
import { activeView, closeAll, execute, hoverOn, lensesOf, openLog, problemsOf, sample, write } from './editor';

const [PASSED, FAILED] = [sample('passed-fp16'), sample('failed-build')];
const byRank = (_, rank) => `[1,${rank}]<stdout>:`;
const verdictsOf = async (uri) =>
  (await lensesOf(uri)).map(({ title }) => title).filter((title) => /Passed|Failed/.test(title));
const errorsOf = (uri) => problemsOf(uri).filter(({ severity }) => severity === vscode.DiagnosticSeverity.Error);

describe('a log of two ranks', () => {
  let document;
  before(async () => (document = await openLog('ranks.log', interleave([PASSED, FAILED], [0, 1, 1], byRank))));
  after(closeAll);

  it('has two runs with their own verdicts', async () => {
    const symbols = await execute('vscode.executeDocumentSymbolProvider', document.uri);
    const outline = symbols.map(({ name, detail }) => `${name} ${detail}`).sort();
    assert.equal(outline.length, 2);
    assert.match(outline[0], /rank 0.*Passed/);
    assert.match(outline[1], /rank 1.*Failed/);

    const verdicts = (await verdictsOf(document.uri)).sort();
    assert.equal(verdicts.length, 2);
    assert.match(verdicts.join('\n'), /rank 0.*Passed|Passed.*rank 0/);
    assert.match(verdicts.join('\n'), /rank 1.*Failed|Failed.*rank 1/);
    await eventually(() => assert.match(errorsOf(document.uri)[0].message, /\(rank 1\)$/));
  });

  it("answers a hover from the line's own rank", async () => {
    assert.match(await hoverOn(document, 'Error[10]'), /Root cause/);
    assert.match(
      await hoverOn(document, '/head/ripeness/Conv + PWN(/head/ripeness/Sigmoid), Tactic'),
      /0\.1876 ms|0\.188 ms/,
    );
  });

  it('shows one rank alone', async () => {
    await execute('tensorrtLog.showOnlyProcess', document.uri, 'rank 1');
    const view = await activeView(/rank 1/);
    assert.deepEqual(
      linesOf(view.getText()),
      linesOf(FAILED).map((line) => `${byRank(0, 1)}${line}`.trimEnd()),
    );
    const symbols = await execute('vscode.executeDocumentSymbolProvider', view.uri);
    assert.match(symbols.map(({ name }) => name).join('\n'), /^rank 1 [^\n]*$/);
    await closeAll();
  });

  it('follows the file when both ranks have passed', async () => {
    await vscode.window.showTextDocument(document);
    writeFileSync(document.uri.fsPath, interleave([PASSED, PASSED], [0, 1], byRank));
    await eventually(async () => {
      assert.equal((await verdictsOf(document.uri)).filter((title) => title.includes('Passed')).length, 2);
      assert.deepEqual(errorsOf(document.uri), []);
    });
  });
});

describe('a log that is hard to read where it stands', () => {
  afterEach(closeAll);

  const outputs = [{ output_type: 'stream', text: linesOf(FAILED).map((line) => `${line}\n`) }];
  const forms = {
    'wrapped.log': ['vscode.open', hardWrap(FAILED, 80)],
    'rotated.log': ['vscode.open', '\0'.repeat(9000) + FAILED],
    'cells.ipynb': ['tensorrtLog.analyze', JSON.stringify({ cells: [{ outputs }] }, undefined, 1)],
  };
  for (const [name, [command, content]] of Object.entries(forms)) {
    it(`opens readable from ${name}, with its root cause on one line`, async () => {
      await execute(command, write(name, content));
      const view = await activeView(new RegExp(`${name} \\(readable\\)`));
      await eventually(() => assert.match(view.getText(errorsOf(view.uri)[0].range), /^Error\[10\].*\)$/));
      assert.match(await hoverOn(view, 'Error[10]'), /Root cause/);
    });
  }
});
