import type { Setting } from '../model/run';
import type { Reader } from './reader';
import type { Reading } from './reading';
import { seeProcessStart } from './runs';

const SETTING = /^([A-Z][^:]{0,70}):(.{0,2000})/i;
const MOST_SETTINGS = 300;

function addSetting(reading: Reading, settings: Setting[], name: string, value: string): void {
  const { prefix } = reading.record;
  if (prefix?.text.includes('[TRT]') || prefix?.level !== 'info') {
    reading.cursor.table = undefined;
  } else if (settings.length < MOST_SETTINGS) {
    settings.push({ name: reading.intern(name.trim()), value: reading.intern(value.trim()), span: reading.span() });
  }
}

export const optionReaders: Reader[] = [
  {
    starts: '=== ',
    pattern: /^=== (Model|Build|System|Inference|Reporting) Options ===/,
    trtexec: true,
    read(reading, section) {
      const hasWorked = reading.run.phases.some((phase) => phase.kind !== 'options');
      if (section === 'Model' && hasWorked && reading.record.prefix) seeProcessStart(reading);
      reading.enter('options');
      reading.cursor.table = 'options';
    },
  },
  {
    within: 'options',
    pattern: SETTING,
    read: (reading, name, value) => {
      addSetting(reading, reading.run.options, name, value);
    },
  },
  {
    starts: '=== Device Information ===',
    phase: 'device',
    trtexec: true,
    read: ({ cursor }) => {
      cursor.table = 'device';
    },
  },
  {
    within: 'device',
    pattern: SETTING,
    read: (reading, name, value) => {
      addSetting(reading, reading.run.device, name, value);
    },
  },
];
