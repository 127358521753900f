import * as vscode from 'vscode';

/** Asks where to save a file that is made from a log, unless `target` says, and offers a name beside the log. */
export async function saveAs(
  source: string,
  suffix: string,
  create: () => Promise<string>,
  target?: vscode.Uri,
): Promise<void> {
  const log = vscode.Uri.parse(source);
  const defaultUri =
    log.scheme === 'file' ? log.with({ path: log.path.replace(/\.[^./]*(?:\.gz)?$/, '') + suffix }) : undefined;
  const extension = suffix.slice(suffix.lastIndexOf('.') + 1);
  const chosen =
    target ?? (await vscode.window.showSaveDialog({ defaultUri, filters: { [extension.toUpperCase()]: [extension] } }));
  if (!chosen) return;
  if (chosen.toString() === source) throw new Error('that would overwrite the log');
  await vscode.workspace.fs.writeFile(chosen, Buffer.from(await create()));
}

export async function pickFiles(options: vscode.OpenDialogOptions): Promise<vscode.Uri[]> {
  return (await vscode.window.showOpenDialog(options)) ?? [];
}
