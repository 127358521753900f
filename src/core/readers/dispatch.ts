import { startsWith } from '../model/text';
import { benchmarkReaders } from './benchmark';
import { calibrationReaders } from './calibration';
import { engineReaders } from './engine';
import { engineLayerReaders } from './engine-layers';
import { memoryReaders } from './memory';
import { onnxImportReaders } from './onnx-import';
import { optimisationReaders } from './optimisation';
import { optionReaders } from './options';
import { profileReaders } from './profile';
import type { Reader } from './reader';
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
const keyOf = (text: string) => ((text.charCodeAt(0) & 127) << 7) | (text.charCodeAt(1) & 127);

const byOpening = new Array<{ start: string; reader: Reader; isChecked: boolean }[] | undefined>(1 << 14).fill(
  undefined,
);
for (const reader of READERS) {
  for (const start of [reader.starts ?? []].flat()) {
    // A pattern that is anchored to the reader's one opening checks it already.
    const isChecked = start === reader.starts && reader.pattern?.source.startsWith('^') === true;
    (byOpening[keyOf(start)] ??= []).push({ start, reader, isChecked });
  }
}
const byTable = new Map(READERS.flatMap((reader) => (reader.within ? [[reader.within, reader] as const] : [])));
const byLiteral = READERS.flatMap((reader) => (reader.includes ? { literal: reader.includes, reader } : []));

const byLiteralInImport = byLiteral.toSorted(
  (a, b) => Number(b.reader.phase === 'import') - Number(a.reader.phase === 'import'),
);

const NO_GROUPS: string[] = ['', '', '', '', '', ''];

/** Hands the record to the first reader that knows it, and tells whether there was one. */
export function dispatch(reading: Reading): boolean {
  const { text } = reading.record;
  const candidates = text.length > 1 ? byOpening[keyOf(text)] : undefined;
  if (candidates) {
    for (const { start, reader, isChecked } of candidates) {
      // The last character rules most candidates out without a call.
      const last = start.length - 1;
      const mayStart = last < text.length && text.charCodeAt(last) === start.charCodeAt(last);
      if (mayStart && (isChecked || startsWith(text, start)) && apply(reader, reading)) return true;
    }
  }
  if (reading.record.kind === 'crash') return false;
  const rowReader = reading.cursor.table && byTable.get(reading.cursor.table);
  if (rowReader && apply(rowReader, reading)) return true;
  for (const { literal, reader } of reading.phase?.kind === 'import' ? byLiteralInImport : byLiteral) {
    if (text.includes(literal) && apply(reader, reading)) return true;
  }
  return false;
}

function apply(reader: Reader, reading: Reading): boolean {
  const match = reader.pattern ? reader.pattern.exec(reading.record.text) : NO_GROUPS;
  if (!match) return false;
  if (!reader.within) reading.cursor.table = undefined;
  if (reader.phase) reading.enter(reader.phase);
  // Spreading or destructuring a match goes through an iterator, which is slow for every record of a log.
  reader.read?.(reading, match[1] ?? '', match[2] ?? '', match[3] ?? '', match[4] ?? '', match[5] ?? '');
  if (reader.trtexec && reading.record.prefix?.frontEnd === 'cpp') reading.seeFrontEnd('trtexec');
  return true;
}
