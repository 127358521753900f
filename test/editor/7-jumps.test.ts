import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';
import {
  activeDocument,
  activeView,
  closeAll,
  codesOf,
  cursorLine,
  execute,
  hoverOn,
  lensesOf,
  openLog,
  positionOf,
  problemsOf,
  sample,
  tabLabels,
  write,
} from './editor';

const [PASSED, FAILED] = [sample('passed-fp16'), sample('failed-build')];

function putCursor(text) {
  const position = positionOf(activeDocument(), text);
  vscode.window.activeTextEditor.selection = new vscode.Selection(position, position);
}

const textAtCursor = () => cursorLine().slice(vscode.window.activeTextEditor.selection.active.character);

describe('a jump', () => {
  afterEach(closeAll);

  it('selects nothing', async () => {
    const { uri } = await openLog('jump.log', PASSED);
    const [{ command, arguments: values }] = await lensesOf(uri);
    await execute(command, ...values);
    assert.match(textAtCursor(), /^Throughput/);
    assert.ok(vscode.window.activeTextEditor.selection.isEmpty);
  });

  it('lands on the name, so that a second one leads back', async () => {
    const document = await openLog('there-and-back.log', PASSED);
    putCursor('/stem/Relu [Relu]');
    await execute('editor.action.revealDefinition');
    await eventually(() => assert.match(cursorLine(), /^Layer\(/));
    assert.match(textAtCursor(), /^\/stem\/Conv \+ \/stem\/Relu/);
    const { active } = vscode.window.activeTextEditor.selection;
    const back = await execute('vscode.executeDefinitionProvider', document.uri, active);
    assert.deepEqual(
      back.map(({ range }) => document.getText(range)),
      ['/stem/Conv', '/stem/Relu'],
    );
  });
});

describe('the compact view', () => {
  afterEach(closeAll);

  it('takes the place of the full one and back, with the cursor, the problems and the hovers', async () => {
    await openLog('compact.log', FAILED);
    putCursor('Could not find any implementation');
    await execute('tensorrtLog.showCompactView');
    const view = await activeView(/\(compact\)/);
    assert.match(cursorLine(), /^E +\+\d+:\d\d │ Error\[10\]/);
    assert.match(textAtCursor(), /^ould not find any/);
    await eventually(() => assert.equal(codesOf(view.uri)[0], 'no-implementation-for-node'));
    assert.match(view.getText(problemsOf(view.uri)[0].range), /^Error\[10\].*\)$/);
    assert.match(await hoverOn(view, 'Error[10]'), /Root cause[^]*\[Quick Fix…\]\(command:tensorrtLog.quickFix/);

    await execute('tensorrtLog.showPrefixes');
    await activeView(/\(readable\)/);
    assert.match(textAtCursor(), /^ould not find any/);
    assert.deepEqual(tabLabels(), ['compact.log', 'compact.log (readable).trtlog']);
  });
});

describe('a view that the first release left open', () => {
  afterEach(closeAll);

  // These are spelled out, and not made by today's code.
  for (const [title, fields, shown, hidden] of [
    ['readable', '', /&&&& RUNNING[^]*&&&& FAILED/, /│/],
    ['problems', ',"filter":{"kind":"problems"}', /Error\[10\]/, /&&&& RUNNING/],
    ['no verbose', ',"filter":{"kind":"no-verbose"}', /&&&& RUNNING/, /Tactic Name/],
    [
      '∕stem∕Conv + Relu',
      ',"filter":{"kind":"layer","name":"/stem/Conv + /stem/Relu"}',
      /Tactic Name/,
      /Runner: \/head/,
    ],
    ['from line 4', ',"from":{"line":3,"column":0},"to":{"line":9,"column":0}', /\[I\]/, /&&&&/],
  ]) {
    it(`opens: ${title}`, async () => {
      const source = write('released.log', FAILED).toString();
      const [path, query] = [`/released.log (${title}).trtlog`, `{"source":"${source}"${fields}}`];
      await execute('vscode.open', vscode.Uri.from({ scheme: 'tensorrt-log-view', path, query }));
      await eventually(() => assert.equal(activeDocument().uri.path, path));
      assert.match(activeDocument().getText(), shown);
      assert.doesNotMatch(activeDocument().getText(), hidden);
      assert.equal(activeDocument().languageId, 'tensorrt-log');
    });
  }
});
