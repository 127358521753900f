import { stat, writeFile } from 'node:fs/promises';
import { reasonOf } from '../io/errors';
import { print, Refusal } from './terminal';

/** Writes to a file, or to standard output for `-`. It never overwrites a log that it was made from. */
export async function writeOutput(file: string, text: string, inputs: string[]): Promise<void> {
  if (file === '-') {
    print(text);
    return;
  }
  const [target, ...sources] = await Promise.all([file, ...inputs].map((name) => stat(name).catch(() => undefined)));
  if (target && sources.some((source) => source?.ino === target.ino && source.dev === target.dev)) {
    throw new Refusal(`will not overwrite ${file}, which is an input`);
  }
  await writeFile(file, text).catch((error: unknown) =>
    Promise.reject(new Refusal(`cannot write ${file}: ${reasonOf(error)}`)),
  );
}
