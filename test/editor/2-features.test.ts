import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';
import {
  activeDocument,
  activeTab,
  activeView,
  closeAll,
  codesOf,
  configure,
  cursorLine,
  execute,
  extension,
  hoverOn,
  lensesOf,
  openLog,
  positionOf,
  problemsOf,
  sample,
  write,
} from './editor';

describe('a failed build', () => {
  let document;
  before(async () => (document = await openLog('failed.log', sample('failed-build'))));
  after(closeAll);

  it('has one root cause, underlined at its message, with its first evidence', async () => {
    await eventually(() =>
      assert.deepEqual(codesOf(document.uri), ['no-implementation-for-node', 'int64-cast-down', 'no-valid-tactics']),
    );
    const [{ source, severity, range, relatedInformation }] = problemsOf(document.uri);
    assert.deepEqual([source, severity], ['TensorRT', vscode.DiagnosticSeverity.Error]);
    assert.match(document.getText(range), /^Error\[10\].*\)$/);
    assert.deepEqual(
      relatedInformation.map(({ message }) => message),
      ['CudaDepthwiseConvolution has no valid tactics', 'CaskConvolution has no valid tactics'],
    );
  });

  it('has an outline and folds', async () => {
    const [run] = await execute('vscode.executeDocumentSymbolProvider', document.uri);
    assert.deepEqual(
      run.children.map(({ name }) => name),
      ['Options', 'Device', 'Import', 'Optimisation', 'Tactic timing'],
    );
    const folds = await execute('vscode.executeFoldingRangeProvider', document.uri);
    assert.ok(run.children.every(({ range }) => folds.some(({ start }) => start === range.start.line)));
  });

  it('explains the error, and opens its page offline', async () => {
    assert.match(await hoverOn(document, 'Error[10]'), /Root cause[^]*What to try[^]*Engine set up failed/);
    const { path, query } = problemsOf(document.uri)[0].code.target;
    await execute(path, ...JSON.parse(query));
    const { input } = await eventually(() => {
      assert.equal(activeTab().input.viewType, 'vscode.markdown.preview.editor');
      return activeTab();
    });
    assert.match((await vscode.workspace.openTextDocument(input.uri)).getText(), /^# no-implementation-for-node/);
    await execute('workbench.action.closeActiveEditor');
  });

  it('has a verdict that leads to the evidence', async () => {
    const [{ title, command, arguments: values }] = await lensesOf(document.uri);
    assert.match(title, /^Failed in tactic timing/);
    await execute(command, ...values);
    await eventually(() => assert.match(cursorLine(), /Could not find any implementation/));
  });

  it('shows a bug report before anything is copied', async () => {
    await vscode.env.clipboard.writeText('untouched');
    await execute('tensorrtLog.copyBugReport', document.uri);
    assert.match(activeDocument().getText(), /### Root cause/);
    assert.equal(await vscode.env.clipboard.readText(), 'untouched');
    const [{ command, arguments: values }] = await lensesOf(activeDocument().uri);
    await execute(command, ...values);
    assert.equal(await vscode.env.clipboard.readText(), activeDocument().getText());
    await execute('workbench.action.revertAndCloseActiveEditor');
  });
});

describe('a passed build', () => {
  let document;
  before(async () => (document = await openLog('passed.log', sample('passed-fp16'))));
  after(closeAll);

  it('joins a layer in a hover, whose rows lead to their place', async () => {
    const text = await hoverOn(document, '/stem/Relu (Cask');
    assert.match(text, /% of the time[^]*Conv 3×3[^]*CaskConvolution on the GPU/);
    const [, command, query] = /\[Final\]\(command:([^?]+)\?([^)]+)\)/.exec(text);
    await execute(command, ...JSON.parse(decodeURIComponent(query)));
    await eventually(() => assert.match(cursorLine(), /^Layer\(CaskConvolution\): \/stem/));
  });

  it('follows a node to its layer, and finds its mentions', async () => {
    const position = positionOf(document, '/stem/Relu [Relu]');
    const [definition] = await execute('vscode.executeDefinitionProvider', document.uri, position);
    assert.match(document.lineAt(definition.range.start).text, /^Layer\(CaskConvolution\): \/stem/);
    const references = await execute('vscode.executeReferenceProvider', document.uri, position);
    assert.deepEqual(
      [...new Set(references.map(({ range }) => document.getText(range)))],
      ['/stem/Relu', '/stem/Conv + /stem/Relu'],
    );
    assert.equal((await execute('vscode.executeDocumentHighlights', document.uri, position)).length, references.length);
  });

  it('filters through views', async () => {
    await execute('tensorrtLog.hideVerbose', document.uri);
    assert.doesNotMatch((await activeView(/no verbose/)).getText(), /\[V\]/);
    await execute('tensorrtLog.showOnlyProblems');
    assert.doesNotMatch((await activeView(/\(problems\)/)).getText(), /Throughput/);
    const position = positionOf(document, '/stem/Relu [Relu]');
    await vscode.window.showTextDocument(document, { selection: new vscode.Range(position, position) });
    await execute('tensorrtLog.showOnlyLayer');
    assert.doesNotMatch((await activeView(/stem/)).getText(), /Runner: \/head/);
  });

  it('exports its report', async () => {
    const target = write('exported.html', '');
    await execute('tensorrtLog.exportReport', document.uri, target);
    assert.match(readFileSync(target.fsPath, 'utf8'), /"verdict":"Passed · 206.5 qps/);
  });
});

describe('the bug report of a log with several runs', () => {
  let document;
  before(async () => {
    document = await openLog('three.log', ['passed-fp32', 'failed-build', 'passed-fp16'].map(sample).join(''));
  });
  after(closeAll);

  async function reported() {
    await execute('tensorrtLog.copyBugReport', document.uri);
    const text = (await activeView(/^Untitled/)).getText();
    await execute('workbench.action.revertAndCloseActiveEditor');
    return text;
  }

  function putCursor(shown, text) {
    const position = positionOf(shown, text);
    return vscode.window.showTextDocument(shown, { selection: new vscode.Range(position, position) });
  }

  it('is about the run at the cursor, in the original and in a view', async () => {
    await putCursor(document, 'Throughput: 206.');
    assert.match(await reported(), /Passed · 206.5 qps/);
    await putCursor(document, 'Error[10]');
    assert.match(await reported(), /Failed in tactic timing/);

    await execute('tensorrtLog.hideVerbose', document.uri);
    await putCursor(await activeView(/no verbose/), 'Throughput: 206.');
    assert.match(await reported(), /Passed · 206.5 qps/);
  });

  it("is about the report's run without a cursor, and else about the run that failed", async () => {
    await putCursor(document, '&&&& RUNNING');
    await execute('tensorrtLog.showReport', document.uri, 2);
    await eventually(() => assert.equal(activeDocument(), undefined));
    assert.match(await reported(), /Passed · 206.5 qps/);
    await closeAll();
    assert.match(await reported(), /Failed in tactic timing/);
  });
});

describe('other features', () => {
  afterEach(closeAll);
  const BANNER = 'TensorRT.trtexec [TensorRT v8601] # trtexec --onnx=my berry.onnx --memPoolSize=workspace:64';

  it('copies a fixed command, and silences a code', async () => {
    const document = await openLog(
      'fix.log',
      `&&&& RUNNING ${BANNER}\n[I] [TRT] Some tactics do not have sufficient workspace memory to run.\n&&&& PASSED ${BANNER}\n`,
    );
    await eventually(() => assert.deepEqual(codesOf(document.uri), ['workspace-limits-tactics']));
    const [copy, silence] = await execute(
      'vscode.executeCodeActionProvider',
      document.uri,
      problemsOf(document.uri)[0].range,
      'quickfix',
    );
    await execute(copy.command.command, ...copy.command.arguments);
    assert.equal(await vscode.env.clipboard.readText(), "trtexec '--onnx=my berry.onnx' --memPoolSize=workspace:4096");
    await execute(silence.command.command, ...silence.command.arguments);
    await eventually(() => assert.deepEqual(codesOf(document.uri), []));
    await configure('tensorrtLog.severity', { 'workspace-limits-tactics': 'error' });
    await eventually(() => assert.equal(problemsOf(document.uri)[0].severity, vscode.DiagnosticSeverity.Error));
    await configure('tensorrtLog.severity', undefined);
  });

  it("links a path from another machine to the workspace's file, and no other", async () => {
    const script = write('nets/grade.py', '');
    write('old/grade.py', '');
    const document = await openLog(
      'trace.log',
      '[TRT] [I] Loaded engine size: 1 MiB\nTraceback (most recent call last):\n  File "/box/nets/grade.py", line 7, in f\n  File "/box/absent.py", line 1, in g\nKeyError: 1\n',
    );
    await eventually(async () => {
      const links = await execute('vscode.executeLinkProvider', document.uri);
      assert.deepEqual(
        links.map(({ range, target }) => [document.getText(range), target.path, target.fragment]),
        [['/box/nets/grade.py', script.path, 'L7']],
      );
    });
  });

  it('joins an attached export into hovers', async () => {
    const document = await openLog(
      'bare.log',
      `&&&& RUNNING ${BANNER}\n[I] [TRT] [GpuLayer] CONVOLUTION: conv_1\n&&&& PASSED ${BANNER}\n`,
    );
    await execute('tensorrtLog.attachExports', document.uri, [
      write('times.json', '[{"name": "conv_1", "timeMs": 5, "averageMs": 0.5, "percentage": 100}]'),
    ]);
    assert.match(await hoverOn(document, 'conv_1'), /Profile: 0.5 ms/);
  });

  it('opens a sample, and has every command that the manifest lists', async () => {
    await execute('tensorrtLog.openSample', 'passed-fp32');
    await eventually(() => assert.equal(activeDocument().languageId, 'tensorrt-log'));
    const registered = await vscode.commands.getCommands();
    assert.deepEqual(
      extension.packageJSON.contributes.commands.filter(({ command }) => !registered.includes(command)),
      [],
    );
  });
});

describe('a log that lost its line breaks', () => {
  const flat = sample('failed-build').replaceAll('\n', ' ');
  afterEach(closeAll);

  it('opens readable, with every feature, and its problems only once', async () => {
    const original = write('flat.log', flat);
    await execute('vscode.open', original);
    const view = await activeView(/flat\.log \(readable\)/);
    assert.equal(view.languageId, 'tensorrt-log');
    await eventually(() => assert.deepEqual([codesOf(view.uri).length, codesOf(original).length], [3, 0]));
    assert.match(view.getText(problemsOf(view.uri)[0].range), /^Error\[10\].*\)$/);
    assert.match(await hoverOn(view, '/stem/Relu (Cask'), /Tried 2 formats/);
    const [run] = await execute('vscode.executeDocumentSymbolProvider', view.uri);
    assert.match(view.lineAt(run.children[1].range.start).text, /Device Information/);

    await vscode.window.showTextDocument(view, {
      selection: problemsOf(view.uri)[0].range.with({ end: problemsOf(view.uri)[0].range.start }),
    });
    await execute('tensorrtLog.showOriginal');
    await eventually(() =>
      assert.deepEqual(
        [activeDocument().uri.path, vscode.window.activeTextEditor.selection.active.character],
        [original.path, flat.indexOf('Error[10]')],
      ),
    );
    assert.equal(readFileSync(original.fsPath, 'utf8'), flat);

    await vscode.window.tabGroups.close(
      vscode.window.tabGroups.activeTabGroup.tabs.filter(({ input }) => input.uri.scheme !== 'file'),
    );
    await eventually(() => assert.deepEqual([codesOf(view.uri).length, codesOf(original).length], [0, 3]));
  });

  it('stays as it is when the setting says so, until asked', async () => {
    await configure('tensorrtLog.readableView.openAutomatically', false);
    const document = await openLog('flat-kept.log', flat);
    await eventually(() => assert.equal(codesOf(document.uri).length, 3));
    assert.equal(activeDocument(), document);
    await execute('tensorrtLog.openReadableView');
    await activeView(/flat-kept\.log \(readable\)/);
    await configure('tensorrtLog.readableView.openAutomatically', undefined);
  });
});
