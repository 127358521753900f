import { unique } from '../model/collections';
import type { Folding } from '../model/layout';
import { withoutNumbers } from '../model/text';
import { isStampedAt, landmarkIn } from './landmarks';
import { joinLines, restOf, type Line } from './line';
import { programLength } from './powershell';
import { readPrefix } from './prefixes';
import { readStarter } from './starters';

// A console breaks long lines into rows, and a copy of its text keeps those breaks.

const NARROWEST = 20;
const WIDEST = 1000;
const NARROWEST_POWERSHELL = 70;
const USUAL_WIDTHS = [79, 80, 100, 119, 120, 132, 160];
/** So many different lines do not end at the same column by chance. */
const CONVINCING_BREAKS = 3;
/** A prefix may itself be broken over rows. */
const PREFIX_REACH = 160;

/** Unprefixed lines that are known to be lines of their own. */
const OWN_LINE = /^\s{0,8}(?:[\w.]{0,120}(?:Error|Exception): |what\(\): |\[\d{1,2}\] \w|\^{3}|=== )/;

/** The width at which these rows were broken, if they were. `earlier` holds until a longer row contradicts it. */
export function findFolding(
  rows: readonly Line[],
  earlier: Folding | undefined,
  isPowerShell: boolean,
): Folding | undefined {
  // PowerShell wraps only standard error.
  const counts = (index: number) => (isPowerShell ? isStandardError(rows, index) : beginsLine(rows, index));
  let width = 0;
  for (let index = 0; index < rows.length && width <= WIDEST; index++) {
    const length = rows[index]?.text.length ?? 0;
    if (length > width && counts(index)) width = length;
  }
  const kept = earlier && width <= earlier.width ? earlier : undefined;
  if (width < (isPowerShell ? NARROWEST_POWERSHELL : NARROWEST) || width > WIDEST) return kept;

  const isTrimmed = !rows.some(({ text }) => text.length > width / 2 && text.endsWith(' '));
  const breaksOf = (folding: Folding) =>
    [...rows.keys()].filter(
      (index) => isFull(rows, index, folding) && counts(index) && continuationAt(rows, index + 1, headOf(rows, index)),
    );
  const hard = { width, byWords: false, isTrimmed: false };
  const byWords = { width, byWords: true, isTrimmed: isTrimmed && isPowerShell };
  if (isPowerShell) return kept ?? (breaksOf(byWords).length > 0 ? byWords : undefined);

  const hardBreaks = breaksOf(hard);
  const wordBreaks = isTrimmed ? [] : breaksOf(byWords);
  // A console that breaks anywhere leaves every broken row full.
  if (varietyOf(rows, wordBreaks) >= CONVINCING_BREAKS && wordBreaks.length > 2 * hardBreaks.length)
    return kept?.byWords ? kept : byWords;
  return kept ?? (isConvincing(rows, hardBreaks, width) ? { ...hard, isTrimmed } : undefined);
}

function varietyOf(rows: readonly Line[], breaks: number[]): number {
  return unique(breaks.map((index) => withoutNumbers(textAt(rows, index) + textAt(rows, index + 1).slice(0, 8))))
    .length;
}

function isConvincing(rows: readonly Line[], breaks: number[], width: number): boolean {
  const inMidSentence = breaks.filter(
    (index) => !/[.:!?]$/.test(textAt(rows, index)) || /^[ \d]/.test(textAt(rows, index + 1)),
  );
  const variety = varietyOf(rows, inMidSentence);
  if (variety === 0) return false;
  if (
    varietyOf(rows, breaks) >= CONVINCING_BREAKS &&
    unique(breaks.map((index) => withoutNumbers(textAt(rows, index)))).length > 1
  )
    return true;
  if (inMidSentence.some((index) => closesBracket(rows, index, width))) return true;
  // In a short log, no row may be wider, and one break counts only at a width that consoles have.
  const full = [...rows.keys()].filter((index) => textAt(rows, index).length === width);
  return rows.every(({ text }) => text.length <= width) && (varietyOf(rows, full) > 1 || USUAL_WIDTHS.includes(width));
}

/** Whether a bracket is open at the end of a row, and the rest of its line closes it. */
function closesBracket(rows: readonly Line[], index: number, width: number): boolean {
  const depthOf = (text: string) => text.split(/[([]/).length - text.split(/[)\]]/).length;
  let last = index + 1;
  while (textAt(rows, last).length === width) last++;
  const rest = rows
    .slice(index + 1, last + 1)
    .map(({ text }) => text)
    .join('');
  const depth = depthOf(textAt(rows, index));
  return depth > 0 && rest.length > 1 && depth + depthOf(rest) === 0;
}

/** The lines that the rows were broken from. */
export function unfold(rows: readonly Line[], folding: Folding): Line[] {
  const lines: Line[] = [];
  let head = '';
  for (let index = 0; index < rows.length; index++) {
    const parts: [Line, ...Line[]] = [rows[index] as Line];
    if (isFull(rows, index, folding)) head = headOf(rows, index) ?? head;
    for (let next; isFull(rows, index, folding) && (next = continuationAt(rows, index + 1, head, parts)); index++) {
      const last = parts.pop() as Line;
      parts.push(lostItsSpace(textAt(rows, index), folding) ? { ...last, text: `${last.text} ` } : last, next);
    }
    lines.push(parts.length > 1 ? joinLines(parts) : parts[0]);
  }
  return lines;
}

const textAt = (rows: readonly Line[], index: number) => rows[index]?.text ?? '';

/** A row with enough of the next ones to hold a prefix. */
function textFrom(rows: readonly Line[], index: number): string {
  let text = textAt(rows, index);
  const width = text.length;
  for (
    let next = index + 1;
    text.length < PREFIX_REACH && width >= NARROWEST && textAt(rows, next - 1).length === width;
    next++
  )
    text += textAt(rows, next);
  return text;
}

/** What stands before the row's prefix, if it has one. */
function headOf(rows: readonly Line[], index: number): string | undefined {
  const text = textFrom(rows, index);
  const landmark = landmarkIn(text);
  return landmark?.kind === 'prefix' && landmark.offset < textAt(rows, index).length
    ? text.slice(0, landmark.offset)
    : undefined;
}

function beginsLine(rows: readonly Line[], index: number): boolean {
  const text = textAt(rows, index);
  if (isStampedAt(text, 0) || OWN_LINE.test(text)) return true;
  return (landmarkIn(textFrom(rows, index))?.offset ?? Infinity) < text.length;
}

function isStandardError(rows: readonly Line[], index: number): boolean {
  const text = textAt(rows, index);
  const level = readPrefix(text)?.level;
  return programLength(text) > 0 || level === 'warning' || level === 'error' || (!level && OWN_LINE.test(text));
}

/** Whether the console would have had to break the line at the end of this row. */
function isFull(rows: readonly Line[], index: number, { width, byWords, isTrimmed }: Folding): boolean {
  const text = textAt(rows, index);
  if (text.length >= width || !byWords) return text.length === width || (isTrimmed && text.length === width - 1);
  const hasSpace = text.endsWith(' ');
  if (!hasSpace && !isTrimmed) return false;
  const word = textAt(rows, index + 1).split(' ', 1)[0] ?? '';
  return text.length + word.length + (hasSpace ? 0 : 1) >= width;
}

function lostItsSpace(text: string, { width, byWords, isTrimmed }: Folding): boolean {
  // Only a word that is longer than a row is broken in two.
  return isTrimmed && (text.length < width || (byWords && text.includes(' ')));
}

/** The row, less a wrapper like `head`, unless it begins a line of its own. */
function continuationAt(
  rows: readonly Line[],
  index: number,
  head = '',
  before: readonly Line[] = [],
): Line | undefined {
  const row = rows[index];
  if (!row || row.text === '' || !row.isFirstPart) return undefined;
  const isWrapped = head !== '' && row.text.slice(0, head.length).replace(/\d/g, '0') === head.replace(/\d/g, '0');
  const rest = isWrapped ? restOf(row, head.length) : row;
  const text = isWrapped ? rest.text : textFrom(rows, index);
  if (rest.text === '') return undefined;
  if (isStampedAt(text, 0)) return undefined;

  // In a narrow console, the break may fall between the timestamp and the level.
  const sofar = (before.length > 0 ? before : rows.slice(index - 1, index))
    .slice(0, 3)
    .map((part) => part.text)
    .join('');
  if (sofar.length < 60 && /^(?:\[[^\]]{1,24}\] ?){1,2}$/.test(sofar) && /^ ?\[/.test(text)) return rest;
  const prefix = readPrefix(text);
  const isPrefixed =
    prefix?.frontEnd !== undefined || (prefix?.level !== undefined && !/[:,] ?$|\w$/.test(textAt(rows, index - 1)));
  const hasOtherWrapper = head !== '' && !isWrapped && headOf(rows, index) !== undefined;
  return isPrefixed || hasOtherWrapper || readStarter(text.trimStart()) !== undefined || OWN_LINE.test(text)
    ? undefined
    : rest;
}
