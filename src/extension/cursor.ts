import * as vscode from 'vscode';
import type { Cursor } from '../protocol/messages';
import { sourceOf } from '../protocol/view-uri';

/** Where the cursor is, if the active editor shows this log or a view of it. */
export function cursorIn(source: string): Cursor | undefined {
  const editor = vscode.window.activeTextEditor;
  const uri = editor?.document.uri.toString();
  if (!editor || !uri || sourceOf(uri) !== source) return undefined;
  const { line, character } = editor.selection.active;
  return { uri, position: { line, character } };
}
