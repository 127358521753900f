import * as vscode from 'vscode';
import { plainLabel } from '../core/features/plain-text';
import type { Cursor } from '../protocol/messages';

/** The editor offers no quick fixes in a read-only document, so a view lists them itself. */
export async function pickQuickFix({ uri, position: { line, character } }: Cursor): Promise<void> {
  const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    'vscode.executeCodeActionProvider',
    vscode.Uri.parse(uri),
    new vscode.Range(line, character, line, character),
    vscode.CodeActionKind.QuickFix.value,
  );
  const items = actions.flatMap(({ title, command }) =>
    command?.command.startsWith('tensorrtLog.') ? { label: plainLabel(title), command } : [],
  );
  if (items.length === 0) {
    vscode.window.setStatusBarMessage('There is no problem to fix at the cursor', 4000);
    return;
  }
  const { command } = (await vscode.window.showQuickPick(items, { placeHolder: 'Quick Fix' })) ?? {};
  if (command) await vscode.commands.executeCommand(command.command, ...((command.arguments ?? []) as unknown[]));
}
