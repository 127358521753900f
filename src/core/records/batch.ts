import { FRONT_END_NAMES } from '../model/run';
import { LEVEL_WORDS } from './prefixes';
import { RECORD_KINDS, type LogRecord, type Prefix } from './record';

/** Records packed to pass between threads: one string and one array cost far less to copy than thousands of objects. */
export interface RecordBatch {
  text: string;
  numbers: Int32Array;
  prefixes: (Prefix | undefined)[];
  processes: (string | undefined)[];
}

const FIELDS = 9;
const [KIND_MASK, JOINED, DISGUISED, INFERRED] = [15, 16, 32, 64];
/** The flags' upper bits are an index in `processes`. */
const PROCESS_SHIFT = 8;

/** Packs records as they come, so that none of them has to stay alive. */
export class Packer {
  private numbers = new Int32Array(1024 * FIELDS);
  private count = 0;
  private texts: string[] = [];
  private prefixes: RecordBatch['prefixes'] = [undefined];
  private processes: RecordBatch['processes'] = [undefined];

  add(record: LogRecord): void {
    let at = this.count++ * FIELDS;
    if (at === this.numbers.length) {
      const full = this.numbers;
      (this.numbers = new Int32Array(at * 2)).set(full);
    }
    const { numbers, prefixes, processes } = this;
    if (record.process !== processes[processes.length - 1]) processes.push(record.process);
    if (record.prefix !== prefixes[prefixes.length - 1]) prefixes.push(record.prefix);
    this.texts.push(record.text);
    if (record.series) this.texts.push(record.series.text);
    numbers[at++] = record.line;
    numbers[at++] = record.column;
    numbers[at++] = record.endLine;
    numbers[at++] = record.endColumn;
    numbers[at++] = record.text.length;
    numbers[at++] = prefixes.length - 1;
    const kind = record.kind === 'message' ? 0 : RECORD_KINDS.indexOf(record.kind);
    const flags =
      (record.joined ? JOINED : 0) | (record.disguised ? DISGUISED : 0) | (record.isLabelInferred ? INFERRED : 0);
    numbers[at++] = kind | flags | ((processes.length - 1) << PROCESS_SHIFT);
    numbers[at++] = record.series?.text.length ?? 0;
    numbers[at] = record.series?.rows ?? 0;
  }

  get isEmpty(): boolean {
    return this.count === 0;
  }

  /** The records since the last batch. */
  take(): RecordBatch {
    const { count, texts, numbers, prefixes, processes } = this;
    [this.count, this.texts, this.prefixes, this.processes] = [0, [], [undefined], [undefined]];
    return { text: texts.join(''), numbers: numbers.slice(0, count * FIELDS), prefixes, processes };
  }
}

/** Strings from another thread are compared letter by letter, and the program's own constants by their address. */
const CONSTANTS = new Map([...Object.keys(LEVEL_WORDS), ...Object.keys(FRONT_END_NAMES)].map((word) => [word, word]));
const constant = <Word extends string>(word: Word | undefined) => word && (CONSTANTS.get(word) as Word);

function withConstants({ text, level, frontEnd, time, rank, quoted }: Prefix): Prefix {
  return { text, level: constant(level), frontEnd: constant(frontEnd), time, rank, quoted };
}

export function unpack(batch: RecordBatch, sink: (record: LogRecord) => void): void {
  const { text, numbers, processes } = batch;
  const prefixes = batch.prefixes.map((prefix) => prefix && withConstants(prefix));
  for (let at = 0, start = 0; at < numbers.length; at += FIELDS) {
    const end = start + (numbers[at + 4] ?? 0);
    const flags = numbers[at + 6] ?? 0;
    const seriesEnd = end + (numbers[at + 7] ?? 0);
    sink({
      line: numbers[at] ?? 0,
      column: numbers[at + 1] ?? 0,
      endLine: numbers[at + 2] ?? 0,
      endColumn: numbers[at + 3] ?? 0,
      kind: RECORD_KINDS[flags & KIND_MASK] ?? 'message',
      prefix: prefixes[numbers[at + 5] ?? 0],
      text: text.slice(start, end),
      joined: (flags & JOINED) !== 0,
      disguised: (flags & DISGUISED) !== 0,
      process: processes[flags >> PROCESS_SHIFT],
      isLabelInferred: (flags & INFERRED) !== 0,
      series: seriesEnd > end ? { text: text.slice(end, seriesEnd), rows: numbers[at + 8] ?? 0 } : undefined,
    });
    start = seriesEnd;
  }
}
