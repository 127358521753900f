import { copySpan } from '../model/span';
import type { Reader } from './reader';

const MOST_SETTINGS = 300;

function settingsTable(table: 'options' | 'device'): Reader {
  return {
    within: table,
    // A line with neither prefix nor colon may continue a value.
    isRow: ({ prefix, text }) =>
      prefix ? prefix.level === 'info' && !prefix.text.includes('[TRT]') : !text.includes(':'),
    pattern: /^([A-Z][^:]{0,70}):(.{0,2000})/i,
    read(run, record, name, value) {
      run.numbers.learnFrom(value);
      if (run[table].length < MOST_SETTINGS)
        run[table].push({ name: run.intern(name.trim()), value: run.intern(value.trim()), span: copySpan(record) });
    },
  };
}

export const optionReaders: Reader[] = [
  {
    starts: '=== ',
    pattern: /^=== (?:Model|Build|System|Inference|Reporting) Options ===/,
    phase: 'options',
    trtexec: true,
    read(run) {
      run.table = 'options';
    },
  },
  {
    starts: '=== Device Information ===',
    phase: 'device',
    trtexec: true,
    read(run) {
      run.table = 'device';
    },
  },
  settingsTable('options'),
  settingsTable('device'),
];
