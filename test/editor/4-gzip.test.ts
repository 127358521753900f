import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';
import {
  activeDocument,
  activeView,
  closeAll,
  codesOf,
  configure,
  cursorLine,
  execute,
  hoverOn,
  lensesOf,
  positionOf,
  problemsOf,
  sample,
  write,
} from './editor';

const [PASSED, FAILED] = [sample('passed-fp16'), sample('failed-build')];
const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);
const tabNames = () => tabs().map(({ label }) => label);
const verdictOf = async (uri) => (await lensesOf(uri))[0].title;

/** The original and the views under which a file's problems are listed. */
const listedUnder = (name) =>
  vscode.languages.getDiagnostics().flatMap(([uri, list]) => (uri.path.includes(name) && list.length > 0 ? uri : []));

async function openPacked(name, content) {
  const uri = write(name, content);
  await execute('vscode.open', uri, { preview: false });
  return uri;
}

async function replacedByView(name) {
  const view = await activeView(new RegExp(`${name} \\(readable\\)`));
  await eventually(() => assert.ok(!tabNames().includes(name)));
  return view;
}

describe('a gzip log', () => {
  afterEach(async () => {
    await closeAll();
    for (const name of ['detect', 'readableView.openAutomatically']) await configure(`tensorrtLog.${name}`, undefined);
  });

  /** The opening of a later file shows that the earlier ones have had their turn. */
  async function settle() {
    const name = `settle-${Date.now()}.log.gz`;
    await openPacked(name, gzipSync(FAILED));
    await replacedByView(name);
  }

  it('opens readable, with every feature', async () => {
    const original = await openPacked('packed.log.gz', gzipSync(FAILED));
    const view = await replacedByView('packed.log.gz');
    await eventually(() => assert.deepEqual([codesOf(view.uri).length, codesOf(original).length], [3, 0]));
    assert.match(view.getText(problemsOf(view.uri)[0].range), /^Error\[10\].*\)$/);
    assert.match(await hoverOn(view, 'Error[10]'), /Root cause/);
    assert.match((await execute('vscode.executeDocumentSymbolProvider', view.uri))[0].name, /^trtexec/);

    const lenses = await lensesOf(view.uri);
    assert.deepEqual(
      lenses.slice(1).map(({ title }) => title),
      ['Show Report'],
    );
    await execute(lenses[0].command, ...lenses[0].arguments);
    await eventually(() => assert.match(cursorLine(), /Could not find any implementation/));
    assert.equal(activeDocument(), view);
  });

  it('is read again when it changes, open or closed, and says when it is cut off', async () => {
    const original = await openPacked('changing.log.gz', gzipSync(FAILED));
    const view = await replacedByView('changing.log.gz');
    write('changing.log.gz', gzipSync(PASSED).subarray(0, -4));
    await eventually(async () => assert.match(await verdictOf(view.uri), /^Gzip cut off · Passed/));
    await eventually(() => assert.match(view.getText(), /&&&& PASSED/));
    const { code } = await eventually(() => {
      assert.ok(codesOf(view.uri).includes('gzip-damaged'));
      return problemsOf(view.uri).find((problem) => problem.code.value === 'gzip-damaged');
    });
    assert.deepEqual([code.target.path, code.target.query], ['tensorrtLog.explain', '["gzip-damaged"]']);

    await closeAll();
    await eventually(() => assert.deepEqual(listedUnder('changing.log.gz'), []));
    write('changing.log.gz', gzipSync(FAILED));
    await execute('vscode.open', original);
    await eventually(async () => assert.match((await replacedByView('changing.log.gz')).getText(), /&&&& FAILED/));
  });

  it('leads to the view, never to the placeholder, also if the view is not open', async () => {
    await configure('tensorrtLog.readableView.openAutomatically', false);
    const original = await openPacked('kept.log.gz', gzipSync(FAILED));
    await eventually(() =>
      assert.deepEqual(
        listedUnder('kept.log.gz').map(({ scheme }) => scheme),
        ['tensorrt-log-view'],
      ),
    );
    assert.deepEqual(tabNames(), ['kept.log.gz']);

    const line = FAILED.split('\n').findIndex((text) => text.includes('Error[10]'));
    await execute('tensorrtLog.reveal', original.toString(), { line, column: 0, endLine: line, endColumn: 9 });
    await eventually(() => assert.match(cursorLine(), /Could not find any implementation/));

    await execute('tensorrtLog.showOnlyProblems');
    const filtered = await activeView(/\(problems\)/);
    const references = await execute(
      'vscode.executeReferenceProvider',
      filtered.uri,
      positionOf(filtered, '/head/ripeness/Conv'),
    );
    assert.deepEqual([...new Set(references.map(({ uri }) => /\((\w+)\)/.exec(uri.path)?.[1]))].sort(), [
      'problems',
      'readable',
    ]);
  });

  it('is left alone if it is another log or detection is off, until it is analysed', async () => {
    await openPacked('web.log.gz', gzipSync('GET /tensorrt 200\n'));
    await configure('tensorrtLog.detect', false);
    const undetected = await openPacked('undetected.log.gz', gzipSync(FAILED));
    await execute('tensorrtLog.analyze', write('analysed.log.gz', gzipSync(FAILED)));
    await activeView(/analysed\.log\.gz \(readable\)/);
    await eventually(() => assert.equal(listedUnder('analysed.log.gz').length, 1));
    assert.deepEqual(
      [listedUnder(undetected.path.split('/').at(-1)), tabNames().slice(0, 2)],
      [[], ['web.log.gz', 'undetected.log.gz']],
    );
  });

  it('can be given back for good, and claimed again', async () => {
    const original = await openPacked('mine.log.gz', gzipSync(FAILED));
    await replacedByView('mine.log.gz');
    await execute('tensorrtLog.stopTreatingAsTensorRT');
    await eventually(() => assert.deepEqual([tabNames(), listedUnder('mine.log.gz')], [[], []]));

    await execute('vscode.open', original, { preview: false });
    await settle();
    assert.deepEqual([tabNames()[0], listedUnder('mine.log.gz')], ['mine.log.gz', []]);
    await execute('vscode.open', original);
    await execute('tensorrtLog.treatAsTensorRT');
    await replacedByView('mine.log.gz');
  });

  it('has its problems in a later page of the view if it is large', async () => {
    await openPacked('large.log.gz', gzipSync(PASSED + '[V] [TRT] more\n'.repeat(400_000) + FAILED));
    await replacedByView('large.log.gz');
    const page = await eventually(() => {
      const [uri] = listedUnder('large.log.gz (from line');
      assert.ok(uri);
      return uri;
    });
    const { range } = problemsOf(page).find(({ severity }) => severity === vscode.DiagnosticSeverity.Error);
    assert.match((await vscode.workspace.openTextDocument(page)).getText(range), /^Error\[10\].*\)$/);
  });
});
