import type { LogRecord, Prefix, RecordKind } from './record';

/** Records packed to pass between threads: one string and one array cost far less to copy than thousands of objects. */
export interface RecordBatch {
  text: string;
  numbers: Int32Array;
  prefixes: (Prefix | undefined)[];
}

const KINDS: RecordKind[] = ['message', 'traceback', 'frame', 'exception', 'crash', 'overflow'];
const FIELDS = 7;
const [KIND_MASK, JOINED, COLOURED] = [7, 8, 16];

export function pack(records: LogRecord[]): RecordBatch {
  const numbers = new Int32Array(records.length * FIELDS);
  const prefixes: RecordBatch['prefixes'] = [undefined];
  let at = 0;
  for (const record of records) {
    if (record.prefix !== prefixes[prefixes.length - 1]) prefixes.push(record.prefix);
    numbers[at++] = record.line;
    numbers[at++] = record.column;
    numbers[at++] = record.endLine;
    numbers[at++] = record.endColumn;
    numbers[at++] = record.text.length;
    numbers[at++] = prefixes.length - 1;
    numbers[at++] = KINDS.indexOf(record.kind) | (record.joined ? JOINED : 0) | (record.coloured ? COLOURED : 0);
  }
  return { text: records.map((record) => record.text).join(''), numbers, prefixes };
}

export function unpack({ text, numbers, prefixes }: RecordBatch, sink: (record: LogRecord) => void): void {
  for (let at = 0, start = 0; at < numbers.length; at += FIELDS) {
    const end = start + (numbers[at + 4] ?? 0);
    const flags = numbers[at + 6] ?? 0;
    sink({
      line: numbers[at] ?? 0,
      column: numbers[at + 1] ?? 0,
      endLine: numbers[at + 2] ?? 0,
      endColumn: numbers[at + 3] ?? 0,
      kind: KINDS[flags & KIND_MASK] ?? 'message',
      prefix: prefixes[numbers[at + 5] ?? 0],
      text: text.slice(start, end),
      joined: (flags & JOINED) !== 0,
      coloured: (flags & COLOURED) !== 0,
    });
    start = end;
  }
}
