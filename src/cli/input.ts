import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { constants, createGunzip } from 'node:zlib';
import { Analyzer } from '../core/analyzer';
import { withExports, type ExportFile } from '../core/diagnosis/with-exports';
import { reasonOf } from '../io/errors';
import { findExports, readExport } from '../io/export-files';
import type { Analysis, Diagnosis } from '../core/model/problem';
import { leadingRun } from '../core/features/status';
import { feed, feedInParallel } from './feed';
import { Progress } from './progress';
import { Refusal, warn } from './terminal';

const READ_BYTES = 1024 * 1024;
/** Below this, starting a second thread costs more than it saves. */
const PARALLEL_FROM_BYTES = 32 * 1024 * 1024;
const GZIP_RATIO = 10;
const LOG_NAME = /\.(?:log|txt|out)(?:\.\d+)?(?:\.gz)?$/i;

export interface Input {
  /** As the user gave it. */
  file: string;
  analysis: Analysis;
  detected: boolean;
  /** The log and every export that was read for it. */
  files: string[];
}

class NotTensorRT extends Refusal {}

/** Reads a file, or standard input for `-`, with its exports: those beside it and those in `attach`. */
export async function readInput(file: string, attach: string[] = []): Promise<Input> {
  const name = file === '-' ? 'standard input' : file;
  const analyzer = new Analyzer();
  let detected: boolean;
  try {
    const size = file === '-' ? 0 : (await stat(file)).size;
    const isLarge = size * (file.endsWith('.gz') ? GZIP_RATIO : 1) >= PARALLEL_FROM_BYTES && availableParallelism() > 1;
    detected = await (isLarge ? feedInParallel : feed)(analyzer, unzipped(bytesOf(file, size)));
  } catch (error) {
    const isNoText = ['BINARY', 'EISDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
    throw new (isNoText ? NotTensorRT : Refusal)(`cannot read ${name}: ${reasonOf(error)}`);
  }

  const analysis = analyzer.snapshot({ ended: true });
  if (analysis.diagnoses.length === 0) {
    throw new NotTensorRT(analysis.log.counts.records === 0 ? `${name} is empty` : `${name} holds no TensorRT output`);
  }
  return { file, detected, ...(await joinExports(file, analysis, attach)) };
}

async function* bytesOf(file: string, size: number): AsyncGenerator<Buffer> {
  const progress = new Progress(size || undefined);
  let read = 0;
  try {
    for await (const chunk of (file === '-'
      ? process.stdin
      : createReadStream(file, { highWaterMark: READ_BYTES })) as AsyncIterable<Buffer>) {
      progress.update((read += chunk.length));
      yield chunk;
    }
  } finally {
    progress.finish();
  }
}

/** Tells gzip by its first bytes, so that it works on standard input too. One that is cut off gives what it has. */
async function* unzipped(source: AsyncGenerator<Buffer>): AsyncGenerator<Buffer> {
  const first = await source.next();
  if (first.done) return;
  const all = (async function* () {
    yield first.value;
    yield* source;
  })();
  if (first.value[0] !== 0x1f || first.value[1] !== 0x8b) return yield* all;
  const gunzip = createGunzip({ chunkSize: READ_BYTES, finishFlush: constants.Z_SYNC_FLUSH });
  // A failure reaches the reader through `gunzip`, which the pipeline destroys with it.
  yield* pipeline(Readable.from(all), gunzip, () => undefined) as AsyncIterable<Buffer>;
}

async function joinExports(
  file: string,
  analysis: Analysis,
  attach: string[],
): Promise<Pick<Input, 'analysis' | 'files'>> {
  const attached: ExportFile[] = [];
  for (const name of attach) {
    attached.push(
      await readExport(name).catch((error: unknown) =>
        Promise.reject(new Refusal(`cannot read ${name}: ${reasonOf(error)}`)),
      ),
    );
  }
  const beside = file === '-' ? [] : await findExports(file, analysis.log.runs);
  const others = beside.filter((found) => !attach.some((name) => path.resolve(name) === path.resolve(found.name)));
  const joined = withExports(analysis, [...others, ...attached], true);
  for (const [exported, message] of joined.refusals) {
    if (attached.includes(exported)) throw new Refusal(message);
    warn(message);
  }
  return { analysis: joined.analysis, files: [file, ...attach, ...beside.map(({ name }) => name)] };
}

/**
 * Reads files and folders in turn. In a folder, files that are not TensorRT's are passed over. A named file that cannot
 * be used is reported and sets exit status 2, and the others are still read.
 */
export async function* readInputs(names: string[], attach: string[] = []): AsyncGenerator<Input> {
  for (const name of names) {
    const isFolder = await namesFolder(name);
    const files = isFolder
      ? (await readdir(name, { recursive: true }))
          .filter((file) => LOG_NAME.test(file))
          .map((file) => path.join(name, file))
      : [name];
    let found = 0;
    for (const file of files.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))) {
      try {
        yield await readInput(file, attach);
        found++;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (!(isFolder && error instanceof NotTensorRT)) refuse(error.message);
      }
    }
    if (isFolder && found === 0) refuse(`${name} holds no TensorRT log named .log, .txt or .out`);
  }
}

export async function namesFolder(name: string): Promise<boolean> {
  return name !== '-' && (await stat(name).catch(() => undefined))?.isDirectory() === true;
}

function refuse(message: string): void {
  warn(message);
  process.exitCode = 2;
}

/** The run that the user numbered from 1, else the first that failed, else the last. */
export function chooseRun(
  { file, analysis }: Input,
  number: number | undefined,
  fallback = leadingRun(analysis),
): Diagnosis {
  const diagnosis = analysis.diagnoses[number === undefined ? fallback : number - 1];
  if (!diagnosis) throw new Refusal(`${file} has no run ${number}: it holds ${analysis.diagnoses.length}`);
  return diagnosis;
}
