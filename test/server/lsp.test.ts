import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { eventually } from '../support/eventually';
import { assertLike, sample } from '../support/logs';

describe('trtlog lsp, to a plain client', () => {
  const text = sample('failed-build');
  const textDocument = { uri: 'untitled:build.log' };
  const diagnostics = new Map();
  let child, connection;

  const open = (uri) =>
    connection.sendNotification('textDocument/didOpen', { textDocument: { uri, languageId: 'log', version: 1, text } });

  before(async () => {
    child = spawn(process.execPath, ['dist/cli.js', 'lsp', '--stdio']);
    connection = createMessageConnection(new StreamMessageReader(child.stdout), new StreamMessageWriter(child.stdin));
    connection.onNotification('textDocument/publishDiagnostics', (params) =>
      diagnostics.set(params.uri, params.diagnostics),
    );
    connection.listen();
    await connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {} });
    await connection.sendNotification('initialized', {});
    await open(textDocument.uri);
  });
  after(() => child.kill());

  it('publishes the problems, for that document alone', async () => {
    await eventually(() =>
      assertLike(diagnostics.get(textDocument.uri)[0], {
        source: 'TensorRT',
        code: 'no-implementation-for-node',
        severity: 1,
        codeDescription: undefined,
      }),
    );
    assert.deepEqual([...diagnostics.keys()], [textDocument.uri]);
  });

  it('answers hovers with plain links, and gives the outline and the verdict', async () => {
    const line = text.split('\n').findIndex((candidate) => candidate.includes('Timing Runner'));
    const { contents } = await connection.sendRequest('textDocument/hover', {
      textDocument,
      position: { line, character: 70 },
    });
    assert.match(contents.value, /\[Tried 2 formats\]\(untitled:build.log#L\d+\)/);
    assertLike(await connection.sendRequest('textDocument/documentSymbol', { textDocument }), [
      { name: /^trtexec 8.6.2/ },
    ]);
    assertLike(await connection.sendRequest('textDocument/codeLens', { textDocument }), [
      { command: { title: /^Failed/ } },
    ]);
  });

  it('takes severities from the configuration', async () => {
    await connection.sendNotification('workspace/didChangeConfiguration', {
      settings: { tensorrtLog: { severity: { 'no-valid-tactics': 'off', 'int64-cast-down': 'warning' } } },
    });
    await eventually(() =>
      assert.deepEqual(
        diagnostics.get(textDocument.uri).map(({ severity }) => severity),
        [1, 2, 4],
      ),
    );
  });

  it("publishes none for a diff's other side, and clears them on close", async () => {
    await open('git:/build.log');
    await eventually(() => assert.deepEqual(diagnostics.get('git:/build.log'), []));
    await connection.sendNotification('textDocument/didClose', { textDocument });
    await eventually(() => assert.deepEqual(diagnostics.get(textDocument.uri), []));
  });

  it('shuts down cleanly', async () => {
    await connection.sendRequest('shutdown');
    const exited = once(child, 'exit');
    await connection.sendNotification('exit');
    assert.deepEqual(await exited, [0, null]);
  });
});
