import type { Span } from '../core/model/span';
import type { PageMessage, Side } from '../core/report/data';

declare const acquireVsCodeApi: (() => { postMessage(message: PageMessage): void }) | undefined;

/** The editor, or undefined in an exported file. */
export const editor = typeof acquireVsCodeApi === 'undefined' ? undefined : acquireVsCodeApi();

export function reveal(span: Span | undefined, side?: Side): void {
  if (span) editor?.postMessage({ type: 'reveal', span, side });
}

export function saveCsv(text: string): void {
  if (editor) {
    editor.postMessage({ type: 'saveCsv', text });
    return;
  }
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'text/csv' }));
  link.download = 'layers.csv';
  link.click();
}
