import { stat } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { Analyzer } from '../core/analyzer';
import { withExports, type ExportFile } from '../core/diagnosis/with-exports';
import { reasonOf } from '../io/errors';
import { findExports, readExport } from '../io/export-files';
import { LOG_NAME } from '../io/scan-folder';
import { BinaryInputError } from '../core/records/decoder';
import type { Analysis, Diagnosis } from '../core/model/problem';
import { leadingRun } from '../core/features/status';
import { isTensorRTLog } from '../core/rules/sniffer';
import { feed, feedInParallel } from './feed';
import { Progress } from './progress';
import type { InputFacts } from './read-text';
import { Refusal, warn } from './terminal';

/** Below this, starting a second thread costs more than it saves. */
const PARALLEL_FROM_BYTES = 32 * 1024 * 1024;
const GZIP_RATIO = 10;
/** An empty member's header and trailer. */
const SMALLEST_GZIP_BYTES = 18;

export interface Input {
  /** As the user gave it. */
  file: string;
  analysis: Analysis;
  detected: boolean;
  /** Whether it is gzip that lacks its end, so that the analysis is of a part. */
  isCutShort: boolean;
  /** The log and every export that was read for it. */
  files: string[];
}

/** Text that was read to its end, and is some other program's. */
export class NotTensorRT extends Refusal {}

class NotText extends Refusal {}

type TextListener = (text: string) => void;

/**
 * Reads a file, or standard input for `-`, with its exports: those beside it and those in `attach`. `onText` gets the
 * log's whole text, piece by piece.
 */
export async function readInput(file: string, attach: string[] = [], onText?: TextListener): Promise<Input> {
  const { analysis, detected, isCutShort } = await readLog(file, onText);
  if (isCutShort) warn(`${nameOf(file)} is cut short: its gzip data has no end, so only a part of it was read`);
  return { file, detected, isCutShort, ...(await joinExports(file, analysis, attach)) };
}

/** Whether a file is a log, or is text or gzip too damaged to tell. */
export function mayBeLog(file: string): Promise<boolean> {
  return readLog(file).then(
    () => true,
    (error: unknown) => !(error instanceof NotTensorRT || (error instanceof NotText && !LOG_NAME.test(file))),
  );
}

const nameOf = (file: string) => (file === '-' ? 'standard input' : file);

async function readLog(file: string, onText?: TextListener): Promise<Omit<Input, 'file' | 'files'>> {
  const name = nameOf(file);
  const analyzer = new Analyzer();
  const facts = await feedWithProgress(analyzer, file, onText).catch((error: unknown) => {
    const isBinary = (error as NodeJS.ErrnoException).code === 'BINARY';
    throw new (isBinary ? NotText : Refusal)(`cannot read ${name}: ${reasonOf(error)}`);
  });

  const { isCutShort } = facts;
  const analysis = analyzer.snapshot({ ended: true });
  if (analysis.diagnoses.length > 0) return { analysis, detected: isTensorRTLog(...facts.ends), isCutShort };
  if (isCutShort) throw new Refusal(`cannot read ${name}: its gzip data is cut short`);
  if (facts.looksBinary) throw new NotText(`cannot read ${name}: ${reasonOf(new BinaryInputError())}`);
  throw new NotTensorRT(analysis.log.counts.records === 0 ? `${name} is empty` : `${name} holds no TensorRT output`);
}

async function feedWithProgress(analyzer: Analyzer, file: string, onText?: TextListener): Promise<InputFacts> {
  const info = file === '-' ? undefined : await stat(file);
  const [size, isNamedGzip] = [info?.size ?? 0, file.endsWith('.gz')];
  const isLarge = size * (isNamedGzip ? GZIP_RATIO : 1) >= PARALLEL_FROM_BYTES && availableParallelism() > 1;
  const isStub = isNamedGzip && info?.isFile() === true && size < SMALLEST_GZIP_BYTES;
  const progress = new Progress(size || undefined);
  const onRead = (bytes: number) => progress.update(bytes);
  try {
    const facts = await (isLarge ? feedInParallel : feed)(analyzer, file, { onText, onRead });
    return { ...facts, isCutShort: facts.isCutShort || isStub };
  } finally {
    progress.finish();
  }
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
