import { readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { exportPaths, type ExportFile } from '../core/diagnosis/with-exports';
import { closingBannerOf } from '../core/derived/run-facts';
import type { Run } from '../core/model/run';
import { baseName } from '../core/model/text';
import { decode, detectEncoding } from '../core/records/decoder';

const LARGEST_EXPORT_BYTES = 256 * 1024 * 1024;

export async function readExport(file: string): Promise<ExportFile> {
  const info = await stat(file);
  if (!info.isFile()) throw new Error('it is not a file');
  if (info.size > LARGEST_EXPORT_BYTES) throw new Error('it is over 256 MiB');
  const bytes = await readFile(file);
  const encoding = detectEncoding(bytes);
  return { name: file, text: decode(bytes, encoding === 'binary' ? 'utf-8' : encoding, true) };
}

/**
 * The exports that the runs' command lines name and that lie beside the log. A log may come from anyone, so it cannot
 * make us read outside its own folder. Of runs that name one file, the last overwrote the others'.
 */
export async function findExports(logFile: string, runs: readonly Run[]): Promise<ExportFile[]> {
  const folder = path.dirname(logFile);
  const named = new Map(runs.flatMap((run, index) => exportPaths(run).map((given) => [given, index] as const)));
  const found: ExportFile[] = [];
  for (const [given, run] of named) {
    // Beside a run that has not passed, the file is left over from an earlier one.
    if (!runs[run] || closingBannerOf(runs[run])?.kind !== 'passed') continue;
    const isInside = !path.isAbsolute(given) && !given.split(/[/\\]/).includes('..');
    for (const candidate of [...(isInside ? [given] : []), baseName(given)]) {
      const file = await readWithin(folder, candidate).catch(() => undefined);
      if (!file) continue;
      found.push({ ...file, run });
      break;
    }
  }
  return found;
}

/** A link in the folder may lead out of it. */
async function readWithin(folder: string, name: string): Promise<ExportFile | undefined> {
  const file = path.join(folder, name);
  const relative = path.relative(await realpath(folder), await realpath(file));
  return relative.split(path.sep)[0] === '..' || path.isAbsolute(relative) ? undefined : readExport(file);
}
