import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';
import {
  activeDocument,
  activeTab,
  activeView,
  becomesOurs,
  closeAll,
  codesOf,
  configure,
  execute,
  lensesOf,
  open,
  openLog,
  sample,
  tabLabels,
  write,
} from './editor';

const FAILED = sample('failed-build');
const FLAT = FAILED.replaceAll('\n', ' ');
const hasLanguage = (language) => eventually(() => assert.equal(activeDocument().languageId, language));

/** Opens a file afresh. A document that a test has asked for stays alive, so none is asked for here. */
async function reopen(uri) {
  await closeAll();
  await eventually(() => assert.ok(!vscode.workspace.textDocuments.some((other) => other.uri.path === uri.path)));
  await execute('vscode.open', uri);
  // Time for a wrong claim to show.
  await setTimeout(1000);
}

describe('Stop Treating', () => {
  afterEach(closeAll);

  it('works from a readable view, closes the views and the report, and holds', async () => {
    const uri = write('stop-flat.log', FLAT);
    await execute('vscode.open', uri);
    const view = await activeView(/stop-flat\.log \(readable\)/);
    await execute('tensorrtLog.showReport');
    await execute('tensorrtLog.stopTreatingAsTensorRT', view.uri);
    await hasLanguage('log');
    await eventually(() =>
      assert.deepEqual([tabLabels(), codesOf(uri), codesOf(view.uri)], [['stop-flat.log'], [], []]),
    );
    await reopen(uri);
    assert.deepEqual([tabLabels(), activeDocument().languageId], [['stop-flat.log'], 'log']);
  });

  for (const [name, language] of [
    ['stop.trtlog', 'log'],
    ['stop.build', 'plaintext'],
  ]) {
    it(`holds for ${name}, which the editor gives our language by its name`, async () => {
      await configure('files.associations', { '*.build': 'tensorrt-log' });
      const uri = write(name, FAILED);
      await execute('vscode.open', uri);
      await hasLanguage('tensorrt-log');
      await execute('tensorrtLog.stopTreatingAsTensorRT');
      await hasLanguage(language);
      await reopen(uri);
      await hasLanguage(language);
      await eventually(() => assert.deepEqual(codesOf(uri), []));
    });
  }

  it('gives a file the language back that it had before the user picked ours', async () => {
    const document = await open('stop.md', FAILED);
    await vscode.languages.setTextDocumentLanguage(document, 'python');
    await vscode.languages.setTextDocumentLanguage(document, 'tensorrt-log');
    await execute('tensorrtLog.stopTreatingAsTensorRT');
    await hasLanguage('python');
  });
});

describe('the setting tensorrtLog.detect', () => {
  afterEach(closeAll);

  it('reaches the logs that are open', async () => {
    const document = await openLog('toggled.log', FAILED);
    await configure('tensorrtLog.detect', false);
    await hasLanguage('log');
    await configure('tensorrtLog.detect', undefined);
    await becomesOurs(document);
  });
});

describe('a pasted log', () => {
  const discardAll = async () => {
    while (tabLabels().length > 0) await execute('workbench.action.revertAndCloseActiveEditor');
  };
  afterEach(discardAll);

  it('leaves nothing to the next untitled editor, which has its name', async () => {
    await execute('workbench.action.files.newUntitledFile');
    const { uri } = activeDocument();
    await vscode.window.activeTextEditor.edit((edit) => edit.insert(new vscode.Position(0, 0), FLAT));
    const view = await activeView(/\(readable\)/);
    await discardAll();
    await execute('workbench.action.files.newUntitledFile');
    await setTimeout(1500);
    assert.deepEqual(
      [activeDocument().uri.toString(), tabLabels().length, codesOf(uri), codesOf(view.uri)],
      [uri.toString(), 1, [], []],
    );
  });

  it('is not opened again as a new editor when its report outlives it', async () => {
    await vscode.env.clipboard.writeText(FAILED);
    await execute('tensorrtLog.analyzeClipboard');
    const document = activeDocument();
    const [{ command, arguments: values }] = await lensesOf(document.uri);
    await execute('tensorrtLog.showReport');
    await eventually(() => assert.match(activeTab().label, /^Report/));
    await execute('workbench.action.focusFirstEditorGroup');
    await eventually(() => assert.equal(activeDocument(), document));
    await execute('workbench.action.revertAndCloseActiveEditor');
    await eventually(() => assert.ok(document.isClosed));
    await execute(command, ...values);
    await activeView(/\(readable\)/);
    assert.ok(!vscode.workspace.textDocuments.some(({ isUntitled }) => isUntitled));
  });

  it('is analysed from the clipboard in one step, at its root cause', async () => {
    await vscode.env.clipboard.writeText(FAILED);
    await execute('tensorrtLog.analyzeClipboard');
    const { document, selection } = vscode.window.activeTextEditor;
    assert.match(document.lineAt(selection.active).text, /Could not find any implementation/);
    await eventually(() => assert.equal(codesOf(document.uri)[0], 'no-implementation-for-node'));
  });

  it('opens no editor for an empty clipboard', async () => {
    await vscode.env.clipboard.writeText(' \n');
    await execute('tensorrtLog.analyzeClipboard');
    assert.deepEqual(tabLabels(), []);
  });
});
