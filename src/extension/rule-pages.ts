import * as vscode from 'vscode';
import { RULE_SCHEME } from '../protocol/messages';
import type { Server } from './server';

export function serveRulePages(server: Server): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(RULE_SCHEME, {
    provideTextDocumentContent: ({ path }) => server.request('rule', { code: path.slice(1, -'.md'.length) }),
  });
}

/** Shows a code's page rendered, or as text where the editor's Markdown support is turned off. */
export async function showRulePage(code: string): Promise<void> {
  const uri = vscode.Uri.from({ scheme: RULE_SCHEME, path: `/${code}.md` });
  if (vscode.extensions.getExtension('vscode.markdown-language-features'))
    await vscode.commands.executeCommand(
      'vscode.openWith',
      uri,
      'vscode.markdown.preview.editor',
      vscode.ViewColumn.Beside,
    );
  else await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside });
}
