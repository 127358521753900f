import * as vscode from 'vscode';
import { plainNotice } from '../core/features/plain-text';
import { reasonOf } from '../io/errors';

/** Where our own errors go. */
export const output = vscode.window.createOutputChannel('TensorRT Log', { log: true });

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
