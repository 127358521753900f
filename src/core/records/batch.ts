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

/** Packs records as they come, so that none of them has to stay alive. */
export class Packer {
  private numbers = new Int32Array(1024 * FIELDS);
  private readonly texts: string[] = [];
  private readonly prefixes: RecordBatch['prefixes'] = [undefined];

  add(record: LogRecord): void {
    let at = this.texts.length * FIELDS;
    if (at === this.numbers.length) {
      const full = this.numbers;
      (this.numbers = new Int32Array(at * 2)).set(full);
    }
    const { numbers, prefixes } = this;
    if (record.prefix !== prefixes[prefixes.length - 1]) prefixes.push(record.prefix);
    this.texts.push(record.text);
    numbers[at++] = record.line;
    numbers[at++] = record.column;
    numbers[at++] = record.endLine;
    numbers[at++] = record.endColumn;
    numbers[at++] = record.text.length;
    numbers[at++] = prefixes.length - 1;
    const kind = record.kind === 'message' ? 0 : KINDS.indexOf(record.kind);
    numbers[at] = kind | (record.joined ? JOINED : 0) | (record.coloured ? COLOURED : 0);
  }

  get batch(): RecordBatch {
    const { texts, numbers, prefixes } = this;
    return { text: texts.join(''), numbers: numbers.subarray(0, texts.length * FIELDS), prefixes };
  }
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
