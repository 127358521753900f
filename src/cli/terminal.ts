import { styleText } from 'node:util';
import type { Outcome, Severity } from '../core/model/problem';

/** A wrong call or an input that cannot be used: one line on standard error, and exit status 2. */
export class Refusal extends Error {}

type Style = Parameters<typeof styleText>[0];

const STYLES: Record<Outcome | Severity | 'heading' | 'faint', Style> = {
  passed: 'green',
  failed: 'red',
  incomplete: 'yellow',
  error: 'red',
  warning: 'yellow',
  information: 'cyan',
  hint: 'dim',
  heading: 'bold',
  faint: 'dim',
};

/** Keeps a log from driving the terminal. Line breaks are kept. */
export function inert(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

export function styled(style: keyof typeof STYLES, text: string): string {
  const hasColour = process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return hasColour ? styleText(STYLES[style], inert(text)) : inert(text);
}

export function print(lines: string | string[]): void {
  const text = [lines].flat().join('\n');
  if (text) process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

export function printJson(value: unknown): void {
  // JSON escapes the first range of control codes by itself, but not the second.
  print(
    JSON.stringify(value, undefined, 2).replace(
      /[\u007f-\u009f]/g,
      (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
  );
}

export function warn(message: string): void {
  process.stderr.write(`trtlog: ${inert(message).replace(/\s+/g, ' ')}\n`);
}

/** Lines up cells under a heading row. Columns that are empty throughout are left out. */
export function table(rows: string[][], rightAligned: string[] = []): string[] {
  const [headings = []] = rows;
  const columns = headings.flatMap((heading, index) => {
    const width = rows.reduce((widest, row) => Math.max(widest, row[index]?.length ?? 0), 0);
    return rows.some((row, line) => line > 0 && row[index])
      ? { index, width, right: rightAligned.includes(heading) }
      : [];
  });
  return rows.map((row, line) => {
    const cells = columns.map(({ index, width, right }) =>
      right ? (row[index] ?? '').padStart(width) : (row[index] ?? '').padEnd(width),
    );
    const text = cells.join('  ').trimEnd();
    return line === 0 ? styled('heading', text) : inert(text);
  });
}
