import * as vscode from 'vscode';
import { reasonOf } from '../io/errors';

/** Where our own errors go. */
export const output = vscode.window.createOutputChannel('TensorRT Log', { log: true });

/** A notification reads `[text](command:…)` as a link, which text from a log must never become. */
export function plainNotice(text: string): string {
  return text.replaceAll('](', '] (');
}

/** The status bar, lists and trees draw `$(bug)` as an icon. */
export function plainLabel(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}

export function showFailure(error: unknown): void {
  output.error(error instanceof Error ? error : String(error));
  void vscode.window.showErrorMessage(plainNotice(`TensorRT Log: ${reasonOf(error)}.`));
}

/** For work that nobody waits for, and whose failure the user need not be told of twice. */
export function inBackground(work: Thenable<unknown>): void {
  work.then(undefined, (error: unknown) => {
    output.error(error instanceof Error ? error : String(error));
  });
}
