import * as vscode from 'vscode';
import { plainLabel, plainNotice } from '../core/features/plain-text';
import { showFailure } from './notify';

type Severities = Partial<Record<string, string>>;

const configuration = () => vscode.workspace.getConfiguration('tensorrtLog');

/** Turns a code off, and offers to undo that. */
export async function silence(code: string): Promise<void> {
  const earlier = await setSeverity(code, 'off');
  const message = plainNotice(
    `${code} is silenced in every TensorRT log. The status bar shows where that hides something.`,
  );
  vscode.window
    .showInformationMessage(message, 'Undo')
    .then((choice) => choice && setSeverity(code, earlier))
    .then(undefined, showFailure);
}

/** Lets the user pick silenced codes to list again. `inLog` are those that the log at hand has. */
export async function unsilence(inLog: string[]): Promise<void> {
  const isOff = (code: string) => configuration().get<Severities>('severity')?.[code] === 'off';
  const codes = Object.keys(configuration().get('severity', {})).filter(isOff);
  if (codes.length === 0) {
    void vscode.window.showInformationMessage('No TensorRT problem is silenced.');
    return;
  }
  const items = codes.map((code) => {
    const picked = inLog.includes(code);
    return { code, label: plainLabel(code), description: picked ? 'in this log' : undefined, picked };
  });
  const picks = await vscode.window.showQuickPick(items, {
    canPickMany: true,
    placeHolder: 'List which problems again?',
  });
  for (const { code } of picks ?? []) {
    await setSeverity(code, undefined);
    // Both the workspace and the user may have turned it off.
    if (isOff(code)) await setSeverity(code, undefined);
  }
}

/** Returns the earlier value. The workspace's setting is changed only where it would override the user's. */
async function setSeverity(code: string, severity: string | undefined): Promise<string | undefined> {
  const { workspaceValue, globalValue } = configuration().inspect<Severities>('severity') ?? {};
  const isInWorkspace = workspaceValue?.[code] !== undefined;
  const { [code]: earlier, ...others } = (isInWorkspace ? workspaceValue : globalValue) ?? {};
  const value = severity === undefined ? others : { ...others, [code]: severity };
  await configuration().update('severity', Object.keys(value).length > 0 ? value : undefined, !isInWorkspace);
  return earlier;
}
