import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';
import {
  becomesOurs,
  closeAll,
  codesOf,
  configure,
  execute,
  extension,
  open,
  openLog,
  sample,
  serverProcesses,
} from './editor';

const LOG = sample('failed-build');

describe('opening a file', () => {
  afterEach(closeAll);

  /** Detection of a later file shows that the earlier one has had its turn. */
  const settle = async () => becomesOurs(await open(`settle-${Date.now()}.log`, LOG));

  // This must be the first test of all.
  it('leaves another log alone, and starts no server for it', async () => {
    const document = await open('web.log', 'GET /tensorrt 200\nERROR: upstream timed out\n');
    await eventually(() => assert.ok(extension.isActive));
    await setTimeout(1500);
    assert.equal(document.languageId, 'log');
    assert.deepEqual(serverProcesses() ?? [], []);
  });

  for (const name of ['build.log', 'build.txt', 'build.out']) {
    it(`claims ${name} by its content`, async () => becomesOurs(await open(name, LOG)));
  }

  it('claims a log whose TensorRT output starts far down', async () => {
    await becomesOurs(await open('late.log', 'epoch done\n'.repeat(60_000) + LOG));
  });

  it('claims a paste', async () => {
    const editor = await vscode.window.showTextDocument(await vscode.workspace.openTextDocument());
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), LOG));
    await becomesOurs(editor.document);
    await eventually(() => assert.equal(codesOf(editor.document.uri)[0], 'no-implementation-for-node'));
    await execute('workbench.action.revertAndCloseActiveEditor');
  });

  it('lets files.associations and the setting win', async () => {
    await configure('files.associations', { 'kept-*.log': 'plaintext' });
    const associated = await open('kept-1.log', LOG);
    await settle();
    await configure('tensorrtLog.detect', false);
    const undetected = await open('undetected.log', LOG);
    await setTimeout(1000);
    assert.deepEqual([associated.languageId, undetected.languageId], ['plaintext', 'log']);
    await configure('tensorrtLog.detect', undefined);
  });

  it("lets the user's own choice win, also after an edit", async () => {
    const document = await openLog('chosen.log', LOG);
    await vscode.languages.setTextDocumentLanguage(document, 'log');
    await vscode.window.activeTextEditor.edit((edit) => edit.insert(new vscode.Position(0, 0), ' '));
    await document.save();
    await setTimeout(500);
    await settle();
    assert.deepEqual([document.languageId, codesOf(document.uri)], ['log', []]);
  });

  it('has commands to claim a file and to undo that', async () => {
    const document = await open('faint.log', '[W] something odd\n');
    await execute('tensorrtLog.treatAsTensorRT');
    assert.equal(document.languageId, 'tensorrt-log');
    await execute('tensorrtLog.stopTreatingAsTensorRT');
    assert.equal(document.languageId, 'log');
  });
});
