import type { Reader } from './reader';
import type { Reading } from './reading';

const NUMBER = /^\d+(?:\.\d+)?$/;

/** The columns are total, average, median (not in TensorRT 7) and percent. */
function addRow(reading: Reading, name: string, columns: string[]): void {
  if (!name || !columns.every((column) => NUMBER.test(column))) return;
  const [totalMs = 0, averageMs = 0, ...rest] = columns.map(Number);
  const span = reading.span();
  if (name === 'Total') {
    reading.build.profileTotal = { span, averageMs };
    reading.cursor.table = undefined;
    return;
  }
  const layer = reading.listedLayer(name, true);
  const medianMs = rest.length > 1 ? rest[0] : undefined;
  if (layer) layer.profile = { span, totalMs, averageMs, medianMs, percent: rest.at(-1) ?? 0 };
}

export const profileReaders: Reader[] = [
  { starts: '=== Profile (', phase: 'profile', trtexec: true },
  {
    starts: ['Layer ', 'Time(ms) '],
    pattern: /^(?:(Layer) +Time \(ms\) +Avg|Time\(ms\) +Avg)/,
    phase: 'profile',
    read(reading, isNameFirst) {
      reading.beginList();
      reading.cursor.table = isNameFirst ? 'profile-name-first' : 'profile-name-last';
      reading.cursor.profileColumns = reading.record.text.includes('Median') ? 4 : 3;
    },
  },
  {
    // A name may end in a number, so the columns are counted from the right.
    within: 'profile-name-first',
    read(reading) {
      let name = reading.record.text;
      const columns: string[] = [];
      while (columns.length < reading.cursor.profileColumns) {
        const cut = name.lastIndexOf(' ') + 1;
        columns.unshift(name.slice(cut));
        name = name.slice(0, cut).trimEnd();
      }
      addRow(reading, name, columns);
    },
  },
  {
    within: 'profile-name-last',
    pattern: /^(\S+) +(\S+) +(\S+) +(\S+) +(\S.*)/,
    read: (reading, total, average, median, percent, name) => {
      addRow(reading, name, [total, average, median, percent]);
    },
  },
];
