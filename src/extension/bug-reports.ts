import * as vscode from 'vscode';

/** How every report begins, by which one is known after a reload too. */
const HEADING = '### Result';
const COPY = 'tensorrtLog.copyReadBugReport';

/** The text opens in an editor first, so that the user sees, and can change, what is about to be shared. */
export async function showBugReport(content: string): Promise<void> {
  const document = await vscode.workspace.openTextDocument({ language: 'markdown', content });
  await vscode.window.showTextDocument(document, vscode.ViewColumn.Beside);
}

export async function copyShownBugReport(uri: vscode.Uri | undefined): Promise<void> {
  const document = uri ? await vscode.workspace.openTextDocument(uri) : vscode.window.activeTextEditor?.document;
  if (!document) return;
  await vscode.env.clipboard.writeText(document.getText());
  vscode.window.setStatusBarMessage('The bug report was copied', 4000);
}

function isBugReport(document: vscode.TextDocument | undefined): boolean {
  if (!document?.isUntitled || document.languageId !== 'markdown') return false;
  const start = document.getText(new vscode.Range(0, 0, 10, 0));
  return start.includes(HEADING) && /^Run [\d,]+ of [\d,]+/m.test(start);
}

/** Gives a bug report buttons that stay while the user reads: above it, below it, and in its title bar. */
export function offerToCopyBugReports(): vscode.Disposable {
  const tellMenus = () =>
    vscode.commands.executeCommand(
      'setContext',
      'tensorrtLog.bugReports',
      vscode.workspace.textDocuments.filter(isBugReport).map(({ uri }) => uri.toString()),
    );
  void tellMenus();
  return vscode.Disposable.from(
    vscode.window.onDidChangeVisibleTextEditors(tellMenus),
    vscode.languages.registerCodeLensProvider({ scheme: 'untitled', language: 'markdown' }, { provideCodeLenses }),
  );
}

function provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
  if (!isBugReport(document)) return [];
  const copy = { title: '$(copy) Copy this report', command: COPY, arguments: [document.uri] };
  const caution = { title: 'Names and secrets were replaced. Read it for anything else that is private.', command: '' };
  const at = (line: number, command: vscode.Command) => new vscode.CodeLens(document.lineAt(line).range, command);
  return [at(0, copy), at(0, caution), at(document.lineCount - 1, copy)];
}
