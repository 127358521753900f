import type * as vscode from 'vscode';
import { sourceName } from '../protocol/view-uri';
import { pickFiles } from './dialogs';
import type { Parts } from './parts';

/** Two files selected in the Explorer, or the log at hand and one that the user picks. */
export async function compareFiles(parts: Parts, selected: vscode.Uri[]): Promise<void> {
  if (selected.length > 2) throw new Error('select two logs to compare');
  const sources = selected.length > 0 ? selected.map(String) : [parts.logs.current?.source ?? []].flat();
  while (sources.length < 2) {
    const [file] = await pickFiles({
      title: sources.length === 0 ? 'The earlier log (A)' : `Compare ${sourceName(sources[0] ?? '')} (A) with`,
    });
    if (!file) return;
    sources.push(file.toString());
  }
  await compareRuns(parts, sources[0] ?? '', sources[1] ?? '');
}

export async function compareRuns({ pages, logs }: Parts, first: string, second: string): Promise<void> {
  await logs.holdDuring([first, second], async () => {
    const before = await pages.chooseRun(first, 'The earlier run (A)');
    const after =
      before &&
      (await pages.chooseRun(second, 'The run to compare it with (B)', first === second ? before.run : undefined));
    if (after) await pages.showComparison(before, after);
  });
}
