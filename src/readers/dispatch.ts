import { addTo } from '../model/collections';
import { benchmarkReaders } from './benchmark';
import { calibrationReaders } from './calibration';
import { engineReaders } from './engine';
import { engineLayerReaders } from './engine-layers';
import { memoryReaders } from './memory';
import { onnxImportReaders } from './onnx-import';
import { optimisationReaders } from './optimisation';
import { optionReaders } from './options';
import { profileReaders } from './profile';
import type { Captures, Reader } from './reader';
import type { Reading } from './reading';
import { runReaders } from './runs';
import { tacticReaders } from './tactics';
import { torchImportReaders } from './torch-import';
import { tracebackReaders } from './traceback';

/** The commonest records come first. */
const READERS = [
  ...tacticReaders,
  ...onnxImportReaders,
  ...benchmarkReaders,
  ...optimisationReaders,
  ...engineReaders,
  ...engineLayerReaders,
  ...memoryReaders,
  ...calibrationReaders,
  ...profileReaders,
  ...optionReaders,
  ...runReaders,
  ...torchImportReaders,
  ...tracebackReaders,
  // One shape for all keeps the dispatch loop monomorphic.
].map(({ starts, within, includes, pattern, phase, trtexec, read }) => ({
  starts,
  within,
  includes,
  pattern,
  phase,
  trtexec,
  read,
}));

/** Two characters tell nearly all openings apart. */
const keyOf = (text: string) => text.charCodeAt(0) * 128 + (text.charCodeAt(1) & 127);

const byOpening = new Map<number, { start: string; reader: Reader }[]>();
for (const reader of READERS) {
  for (const start of [reader.starts ?? []].flat()) addTo(byOpening, keyOf(start), { start, reader });
}
const byTable = new Map(READERS.flatMap((reader) => (reader.within ? [[reader.within, reader] as const] : [])));
const byLiteral = READERS.flatMap((reader) => (reader.includes ? { literal: reader.includes, reader } : []));

const NO_CAPTURES: Captures = ['', '', '', '', '', '', ''];

/** Hands the record to the first reader that knows it, and tells whether there was one. */
export function dispatch(reading: Reading): boolean {
  const { text } = reading.record;
  for (const { start, reader } of byOpening.get(keyOf(text)) ?? []) {
    if (text.startsWith(start) && apply(reader, reading)) return true;
  }
  const rowReader = reading.cursor.table && byTable.get(reading.cursor.table);
  if (rowReader && apply(rowReader, reading)) return true;
  return byLiteral.some(({ literal, reader }) => text.includes(literal) && apply(reader, reading));
}

function apply(reader: Reader, reading: Reading): boolean {
  const captures = reader.pattern ? (reader.pattern.exec(reading.record.text) as Captures | null) : NO_CAPTURES;
  if (!captures) return false;
  if (!reader.within) reading.cursor.table = undefined;
  if (reader.phase) reading.enter(reader.phase);
  reader.read?.(reading, captures);
  if (reader.trtexec && reading.record.prefix?.frontEnd === 'cpp') reading.seeFrontEnd('trtexec');
  return true;
}
