import type * as vscode from 'vscode';
import { Choices } from './choices';
import { registerCommands } from './commands';
import { Detection } from './detection';
import { output } from './notify';
import { OpenLogs } from './open-logs';
import { Pages } from './pages';
import { showSections } from './sections';
import { Server } from './server';
import { showVerdict } from './status-bar';
import { Views } from './views';

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  server = new Server(context);
  const choices = new Choices(context.workspaceState);
  const views = new Views(server);
  const logs = new OpenLogs(server, choices);
  const detection = new Detection(choices);
  const pages = new Pages(server, logs);
  context.subscriptions.push(
    output,
    server,
    views,
    logs,
    detection,
    showVerdict(server, logs),
    showSections(server, logs),
    registerCommands({ context, server, choices, detection, logs, views, pages }),
  );
}

export function deactivate(): Promise<void> | undefined {
  return server?.stop();
}
