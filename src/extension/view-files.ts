import * as vscode from 'vscode';
import { VIEW_SCHEME } from '../protocol/view-uri';
import type { Server } from './server';

/** It makes the editor read a view as UTF-8, whatever `files.encoding` says. */
const BYTE_ORDER_MARK = '\ufeff';

/** Serves readable views as read-only files. A plain virtual document would get no breadcrumbs. */
export function serveViews(server: Server): vscode.Disposable {
  const changes = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  // The editor reads a file again only if its time has moved on.
  let mtime = Date.now();
  const moveTimeOn = () => {
    mtime = Math.max(mtime + 1, Date.now());
  };
  const refuse = () => {
    throw vscode.FileSystemError.NoPermissions('A readable view cannot be changed.');
  };
  const provider: vscode.FileSystemProvider = {
    onDidChangeFile: changes.event,
    watch: () => vscode.Disposable.from(),
    stat: ({ query }) => ({ type: query ? vscode.FileType.File : vscode.FileType.Directory, ctime: 0, mtime, size: 0 }),
    readFile: async (uri) => Buffer.from(BYTE_ORDER_MARK + (await server.request('view', { uri: uri.toString() }))),
    readDirectory: () => [],
    createDirectory: refuse,
    writeFile: refuse,
    delete: refuse,
    rename: refuse,
  };
  return vscode.Disposable.from(
    changes,
    vscode.workspace.registerFileSystemProvider(VIEW_SCHEME, provider, { isCaseSensitive: true, isReadonly: true }),
    // The editor may still hold the text of a view that was closed before its log changed.
    server.onStatus(moveTimeOn),
    server.onViewChanged((uri) => {
      moveTimeOn();
      changes.fire([{ type: vscode.FileChangeType.Changed, uri }]);
    }),
  );
}
