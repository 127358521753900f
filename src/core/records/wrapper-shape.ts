import { LEVEL_WORDS } from './prefixes';

// The shape of what stands before a line's own text: its punctuation, with a field wherever it has a time or a name.

const raw = String.raw;
const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)';
const TIME = raw`\d{1,4}:\d\d:\d\d(?:[.,:]\d{3,9}|[.,]\d{1,2})?(?: ?[AP]M)?(?:Z| ?[+-]\d\d:?\d\d)?`;

/** Hours and dates take few values, yet label nothing, so they are known by their form. */
const CLOCKS = [
  raw`\d{4}-\d\d-\d\d(?:[T_ ]${TIME})?`,
  raw`\d{1,4}[/.]\d\d?[/.]\d{2,4}(?![./\d])`,
  raw`(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(?:${MONTH} {1,2}\d\d?|\d\d?[ -]${MONTH})(?:,?[ -]\d{4})?\b`,
  TIME,
  raw`\d\d:\d\d(?:\.\d{1,9})?(?![:\d])`,
  raw`(?:\d{1,9}h ?)?(?:\d{1,9}m ?)?\d{1,12}(?:\.\d{1,9})? ?(?:[mnuµ]?s|sec|min)\b`,
  raw`(?:\d{1,19}\.\d{1,9}|\d{9,19})(?![.\w])`,
];
const NAME = raw`[\p{L}\d_]{1,80}(?:[-./@]{1,2}[\p{L}\d_]{1,80}){0,12}(?![\p{L}\d_])`;
const TOKEN = new RegExp(`${[...CLOCKS, NAME].map((source) => `(${source})`).join('|')}|[^ ]`, 'gu');
const MOST_NAMES = 10;

/** Standard output, standard error and the levels are one process, however a wrapper marks them. */
const CHANNEL = new RegExp(
  `^(?:std(?:out|err)|out|err|\\d\\d[OE]|[DEFIOPVW]|${Object.values(LEVEL_WORDS)
    .flat()
    .filter((word) => word.length > 1)
    .join('|')})$`,
  'i',
);

export interface Shape {
  /** The source of a regular expression, with a group for each name. Like shapes have the same one. */
  pattern: string;
  names: string[];
  hasClock: boolean;
  /** Whether it is words alone, as the end of a sentence is. */
  isProse: boolean;
}

/** An exception quotes the record after it, and a progress bar or a sentence merely lacks its line break. */
const NO_WRAPPER = /(?:Error|Exception|what\(\)): *$|%|\.\.\.|[^ \t:|\])>-]$/;
const PROSE = /^[\p{L} ',.?!]*$/u;

/** Undefined for text that cannot be a wrapper. */
export function shapeOf(head: string): Shape | undefined {
  if (NO_WRAPPER.test(head)) return undefined;
  const shape: Shape = { pattern: '', names: [], hasClock: false, isProse: PROSE.test(head) };
  for (const [token, ...groups] of head.matchAll(TOKEN)) {
    const kind = groups.findIndex(Boolean);
    const clock = CLOCKS[kind];
    // Names and numbers are padded to one width.
    shape.pattern += ' {0,60}';
    if (clock) {
      shape.pattern += `(?:${clock})`;
      shape.hasClock = true;
    } else if (kind >= 0) {
      shape.pattern += `(${NAME})`;
      shape.names.push(token);
    } else {
      shape.pattern += token.replace(/[$()*+./?[\\\]^{|}]/, '\\$&');
    }
  }
  return shape.names.length <= MOST_NAMES ? shape : undefined;
}

/** A name with `0` for each number, hexadecimal ids among them. */
export function formOf(name: string): string {
  return name.replace(/(?:[\da-f]{8}(?:-[\da-f]{4}){3}-)?(?:0x)?[\da-f]{7,64}|\d+/g, '0');
}

/** A log has one shape or a few, and asks about it for each row. */
let latest = { pattern: '', expression: /^/u };

/** The start of a text and its names, if that has the shape of this pattern. */
export function headWith(pattern: string, text: string): { length: number; names: string[] } | undefined {
  if (latest.pattern !== pattern) latest = { pattern, expression: new RegExp(`^${pattern}`, 'u') };
  const [head, ...names] = latest.expression.exec(text) ?? [];
  return head === undefined ? undefined : { length: head.length, names };
}

export function isChannel(name: string): boolean {
  return CHANNEL.test(name);
}

/** Whether the shape is more than `name: `, which ordinary text has too. */
export function isDistinctive(pattern: string): boolean {
  return /[^: -]/.test(pattern.replaceAll(`(${NAME})`, '').replaceAll(' {0,60}', ''));
}
