import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';

export const extension = vscode.extensions.getExtension('tensorrt-log.tensorrt-log');
export const sample = (name) =>
  readFileSync(path.join(extension.extensionPath, 'media', 'samples', `${name}.log`), 'utf8');
export const execute = (command, ...values) => vscode.commands.executeCommand(command, ...values);
export const activeDocument = () => vscode.window.activeTextEditor?.document;
export const activeTab = () => vscode.window.tabGroups.activeTabGroup.activeTab;
export const tabLabels = () => vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.map(({ label }) => label));
export const closeAll = () => execute('workbench.action.closeAllEditors');
export const configure = (name, value) =>
  vscode.workspace.getConfiguration().update(name, value, vscode.ConfigurationTarget.Global);

export function write(name, content) {
  const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);
  mkdirSync(path.dirname(uri.fsPath), { recursive: true });
  writeFileSync(uri.fsPath, content);
  return uri;
}

export async function open(name, content) {
  return (await vscode.window.showTextDocument(write(name, content), { preview: false })).document;
}

export const becomesOurs = (document) => eventually(() => assert.equal(document.languageId, 'tensorrt-log'));

export async function openLog(name, content) {
  const document = await open(name, content);
  await becomesOurs(document);
  await eventually(async () =>
    assert.ok((await execute('vscode.executeDocumentSymbolProvider', document.uri)).length > 0),
  );
  return document;
}

/** What the Problems panel lists for a URI. */
export function problemsOf(uri) {
  return vscode.languages.getDiagnostics(uri).filter(({ severity }) => severity !== vscode.DiagnosticSeverity.Hint);
}

/** The problems of a large file, which are listed under its views. */
export function problemsInViewsOf(source) {
  return vscode.languages
    .getDiagnostics()
    .filter(([uri]) => uri.scheme === 'tensorrt-log-view' && JSON.parse(uri.query).source === source.toString())
    .flatMap(([uri, problems]) => problems.map((problem) => ({ ...problem, uri })));
}

export const codesOf = (uri) => problemsOf(uri).map(({ code }) => code.value);

export function positionOf(document, text) {
  assert.ok(document.getText().includes(text), `no "${text}" in the document`);
  return document.positionAt(document.getText().indexOf(text) + 1);
}

export async function hoverOn(document, text) {
  const hovers = await execute('vscode.executeHoverProvider', document.uri, positionOf(document, text));
  return hovers.flatMap(({ contents }) => contents.map(({ value }) => value.replace(/\\(.)/g, '$1'))).join('\n');
}

export async function lensesOf(uri) {
  return (await execute('vscode.executeCodeLensProvider', uri)).map(({ command }) => command);
}

export const activeView = (title) =>
  eventually(() => {
    assert.match(activeDocument().uri.path, title);
    return activeDocument();
  });

export function cursorLine() {
  const { document, selection } = vscode.window.activeTextEditor;
  return document.lineAt(selection.active.line).text;
}

/** The ids of the language servers that this extension host started. Undefined where there is no `ps`. */
export function serverProcesses() {
  if (process.platform === 'win32') return undefined;
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,command='], { encoding: 'utf8' })
    .split('\n')
    .map((row) => row.trim().split(/\s+/));
  const server = path.join(extension.extensionPath, 'dist', 'server.js');
  return rows
    .filter(([, parent, ...words]) => Number(parent) === process.pid && words.join(' ').includes(server))
    .map(([id]) => Number(id));
}
