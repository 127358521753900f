// The editor calls `run` inside its extension host.
import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';

export async function run() {
  const { default: Mocha } = await import('mocha');
  const mocha = new Mocha({ timeout: 120_000, color: false });
  for (const name of readdirSync(__dirname)
    .filter((file) => file.endsWith('.test.js'))
    .sort())
    mocha.addFile(path.join(__dirname, name));

  const failures = await new Promise((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} editor tests failed.`);
  writeFileSync(path.join(vscode.workspace.workspaceFolders[0].uri.fsPath, '.passed'), '');
}
