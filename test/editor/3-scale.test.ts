import assert from 'node:assert/strict';
import { appendFileSync, writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';
import {
  activeView,
  closeAll,
  codesOf,
  cursorLine,
  execute,
  hoverOn,
  lensesOf,
  openLog,
  problemsInViewsOf,
  problemsOf,
  sample,
  serverProcesses,
  write,
} from './editor';

const [PASSED, FAILED] = [sample('passed-fp16'), sample('failed-build')];
const verdictOf = async (uri) => (await lensesOf(uri))[0].title;
const isError = ({ severity }) => severity === vscode.DiagnosticSeverity.Error;
const errorsOf = (uri) => problemsOf(uri).filter(isError);

describe('a running build', () => {
  afterEach(closeAll);

  it('is followed through a half-written line, its end, and truncation', async () => {
    const cut = PASSED.indexOf('Tactic Name', 30_000) + 8;
    const { uri } = await openLog('running.log', PASSED.slice(0, cut));
    assert.match(await verdictOf(uri), /^No ending yet · timing layer \d+ of 14$/);
    assert.deepEqual(errorsOf(uri), []);

    await execute('tensorrtLog.hideVerbose');
    const view = await activeView(/no verbose/);
    appendFileSync(uri.fsPath, PASSED.slice(cut));
    await eventually(async () => assert.match(await verdictOf(uri), /^Passed · 206.5 qps/));
    await eventually(() => assert.match(view.getText(), /&&&& PASSED/));

    writeFileSync(uri.fsPath, FAILED);
    await eventually(async () => assert.match(await verdictOf(uri), /^Failed/));
    await eventually(() => assert.equal(errorsOf(uri).length, 1));
  });

  it('gives fresh results when it is edited by hand', async () => {
    const document = await openLog('edited.log', FAILED);
    const [{ range }] = await eventually(
      () => (assert.equal(errorsOf(document.uri).length, 1), errorsOf(document.uri)),
    );
    await vscode.window.activeTextEditor.edit((edit) => edit.replace(range, 'Magic tag does not match'));
    await eventually(() => assert.equal(codesOf(document.uri)[0], 'engine-magic-tag'));
    await document.save();
  });
});

describe('a file over 50 MiB', () => {
  const copies = Math.ceil((51 * 1024 * 1024) / PASSED.length);
  const errorsInViews = (uri) => problemsInViewsOf(uri).filter(isError);
  afterEach(closeAll);

  it('gets its problems when its tab opens, in views that show them, and is followed on disk', async () => {
    const uri = write('huge.log', PASSED.repeat(copies) + FAILED);
    await execute('vscode.open', uri);
    await eventually(() => assert.deepEqual([errorsInViews(uri).length, problemsInViewsOf(uri).length], [1, 1000]));
    const [error] = errorsInViews(uri);
    assert.match((await vscode.workspace.openTextDocument(error.uri)).getText(error.range), /^Error\[10\].*\)$/);

    appendFileSync(uri.fsPath, FAILED);
    await eventually(() => assert.equal(errorsInViews(uri).length, 2));
    await closeAll();
    await eventually(() => assert.equal(problemsInViewsOf(uri).length, 0));
  });

  it('opens at its failure from the Explorer, with hovers', async () => {
    await execute('tensorrtLog.analyze', write('huge-2.log', PASSED.repeat(copies) + FAILED));
    const view = await activeView(/huge-2\.log \(from line/);
    await eventually(() => assert.match(cursorLine(), /Could not find any implementation/));
    assert.match(await hoverOn(view, 'Error[10]'), /Root cause/);
  });

  it('is followed in a view of its end, and let go when that closes', async () => {
    const uri = write('huge-3.log', PASSED.repeat(copies) + FAILED);
    await execute('tensorrtLog.analyze', uri);
    const view = await activeView(/huge-3\.log \(from line/);
    appendFileSync(uri.fsPath, `${PASSED.repeat(12)}[I] [TRT] the very end\n`);
    await eventually(() => assert.match(view.getText().slice(-100), /the very end/));
    await closeAll();
    await eventually(() => assert.equal(problemsInViewsOf(uri).length, 0));
  });
});

describe('the server', () => {
  after(closeAll);

  it('starts again if it dies, and on command', async function () {
    const document = await openLog('survivor.log', FAILED);
    const [id] = serverProcesses() ?? this.skip();
    process.kill(id, 'SIGKILL');
    await eventually(() => assert.ok(serverProcesses().some((other) => other !== id)));
    await eventually(async () => assert.match(await hoverOn(document, 'Error[10]'), /Root cause/));

    await execute('tensorrtLog.restart');
    await eventually(() => assert.equal(errorsOf(document.uri).length, 1));
  });
});
