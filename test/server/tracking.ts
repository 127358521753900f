import { pathToFileURL } from 'node:url';
import { TrackedLog } from '../../src/server/tracked-log';

export const ignore = () => undefined;

let tracked = [];
afterEach(() => {
  for (const log of tracked) log.dispose();
  tracked = [];
});

/** Tracks a source until the end of the test. */
export function track(source, progress = { report: ignore, done: ignore, token: {} }) {
  const uri = source.path ? pathToFileURL(source.path).href : 'untitled:a';
  const log = new TrackedLog(uri, source, {
    analysed: ignore,
    failed: ignore,
    refusedExport: ignore,
    beginProgress: async () => progress,
  });
  tracked.push(log);
  return log;
}
