import * as vscode from 'vscode';
import { plainLabel } from '../core/features/plain-text';
import { excerpt } from '../core/model/text';
import type { Status } from '../protocol/messages';
import type { OpenLogs } from './open-logs';
import type { Server } from './server';

const ICONS: Record<Status['outcome'], string> = {
  passed: 'pass',
  failed: 'error',
  incomplete: 'watch',
  cancelled: 'circle-slash',
  none: 'question',
};

/** Shows the verdict of the log at hand, and tells the menus what applies. */
export function showVerdict(server: Server, logs: OpenLogs): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('tensorrtLog.verdict', vscode.StatusBarAlignment.Left, 10);
  item.name = 'TensorRT Verdict';
  const update = () => {
    const source = logs.current;
    const status = server.statuses.get(source ?? '');
    void vscode.commands.executeCommand('setContext', 'tensorrtLog.hasLog', source !== undefined);
    void vscode.commands.executeCommand('setContext', 'tensorrtLog.isLarge', status?.isLarge === true);
    void vscode.commands.executeCommand('setContext', 'tensorrtLog.isViewOnly', status?.isViewOnly === true);
    if (!source) {
      item.hide();
      return;
    }
    item.text = status
      ? `$(${ICONS[status.outcome]}) ${plainLabel(excerpt(status.text, 90))}`
      : '$(loading~spin) Reading the TensorRT log';
    item.tooltip = status?.text;
    item.backgroundColor =
      status?.outcome === 'failed' ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined;
    item.command = status?.span && {
      title: 'Go to the evidence',
      command: 'tensorrtLog.reveal',
      arguments: [source, status.span],
    };
    item.show();
  };
  update();
  return vscode.Disposable.from(item, logs.onDidChange(update));
}
