import { copySpan } from '../model/span';
import type { LogRecord } from '../records/record';
import type { RunBuilder, Table } from './builders/run-builder';
import type { Reader } from './reader';

const FIGURE = /^\d[\d,.]{0,30}$/;

/** The columns are total, average, median (not in TensorRT 7) and percent. */
function addRow(run: RunBuilder, record: LogRecord, name: string, columns: string[]): void {
  if (!name || !columns.every((column) => FIGURE.test(column))) return;
  const [totalMs = 0, averageMs = 0, ...rest] = columns.map((column) => run.numbers.real(column, record));
  const [pass, span] = [run.engines.describedPass(record), copySpan(record)];
  if (name === 'Total') {
    pass.profileTotal = { span, averageMs };
    run.table = undefined;
    return;
  }
  const profile = {
    span,
    totalMs,
    averageMs,
    medianMs: rest.length > 1 ? rest[0] : undefined,
    percent: rest.at(-1) ?? 0,
  };
  pass.table.addEngineRow(name, record, () => ({ profile }));
}

const isRow = ({ prefix }: LogRecord) => prefix?.level !== 'error' && prefix?.level !== 'warning';

/** A name may end in a number, so the columns are counted from the right. */
function nameFirstTable(within: Table, columnCount: number): Reader {
  return {
    within,
    isRow,
    read(run, record) {
      let name = record.text;
      const columns: string[] = [];
      while (columns.length < columnCount) {
        const cut = name.lastIndexOf(' ') + 1;
        columns.unshift(name.slice(cut));
        name = name.slice(0, cut).trimEnd();
      }
      addRow(run, record, name, columns);
    },
  };
}

export const profileReaders: Reader[] = [
  { starts: '=== Profile (', phase: 'profile', trtexec: true },
  {
    starts: ['Layer ', 'Time(ms) '],
    pattern: /^(?:(Layer) +Time \(ms\) +Avg|Time\(ms\) +Avg)/,
    read(run, record, isNameFirst) {
      run.engines.describedPass(record).table.beginList();
      run.enter('profile', record);
      if (!isNameFirst) run.table = 'profile-name-last';
      else run.table = record.text.includes('Median') ? 'profile-name-first' : 'profile-without-median';
    },
  },
  nameFirstTable('profile-name-first', 4),
  nameFirstTable('profile-without-median', 3),
  {
    within: 'profile-name-last',
    isRow,
    pattern: /^(\S+) +(\S+) +(\S+) +(\S+) +(\S.*)/,
    read: (run, record, total, average, median, percent, name) =>
      addRow(run, record, name, [total, average, median, percent]),
  },
];
