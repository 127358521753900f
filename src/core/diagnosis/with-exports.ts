import type { Analysis } from '../model/problem';
import type { Run } from '../model/run';
import { baseName } from '../model/text';
import { ExportError, parseExport } from '../readers/export-formats';
import { applyExport, mismatch } from '../readers/exports';
import { splitCommand } from './command-line';
import { Diagnoser } from './diagnose';

export interface ExportFile {
  name: string;
  text: string;
  /** The run whose command line names the file. Otherwise it goes to the last run that it fits. */
  run?: number;
}

/** The paths that a run's command line gives for its JSON exports. */
export function exportPaths(run: Run): string[] {
  return splitCommand(run.command ?? '').flatMap(
    (word) => /^--export(?:Profile|LayerInfo|Times)=(.+)/.exec(word)?.[1] ?? [],
  );
}

/** An analysis that also knows the exports, and why any of them was not used. The given analysis stays as it is. */
export function withExports(
  analysis: Analysis,
  files: ExportFile[],
  ended: boolean,
): { analysis: Analysis; refusals: Map<ExportFile, string> } {
  const refusals = new Map<ExportFile, string>();
  if (files.length === 0) return { analysis, refusals };

  const runs = [...analysis.log.runs];
  for (const file of files) {
    try {
      const data = parseExport(file.text);
      const fitting = runs.findLastIndex((candidate) => !mismatch(candidate, data));
      const index = file.run ?? (fitting < 0 ? runs.length - 1 : fitting);
      const run = runs[index];
      if (run) runs[index] = applyExport(run, baseName(file.name), data);
    } catch (error) {
      if (!(error instanceof ExportError)) throw error;
      refusals.set(file, `${baseName(file.name)} was not used: ${error.message}`);
    }
  }
  return { analysis: new Diagnoser().diagnose({ ...analysis.log, runs }, ended), refusals };
}
