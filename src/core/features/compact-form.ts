import { countLeading } from '../model/collections';
import type { Level } from '../model/occurrence';
import type { Analysis } from '../model/problem';
import { offsetAt } from '../records/line';
import type { Piece } from '../records/record';

const MARKS: Record<Level, string> = { error: 'E', warning: 'W', info: 'I', verbose: 'V' };
const TIME_WIDTH = 8;

/** What a view shows in the place of a record's first `length` characters. */
export interface Gutter {
  text: string;
  length: number;
}

export type GutterMaker = (piece: Piece) => Gutter;

/** Puts a mark of severity and the time since the run's start in the place of wrappers and prefixes. */
export function compactGutters({ log }: Analysis, namesProcess: boolean): GutterMaker {
  const timedRuns = log.runs.filter(({ startTime }) => startTime !== undefined);
  const hasClock = timedRuns.length > 0;
  const startOfRunAt = ({ line }: Piece) =>
    timedRuns[Math.max(0, countLeading(timedRuns, ({ span }) => span.line <= line) - 1)]?.startTime;

  return (piece) => {
    const { level, time } = piece.prefix ?? {};
    const start = startOfRunAt(piece);
    const elapsed = time === undefined || start === undefined ? '' : formatElapsed(time - start);
    const process = namesProcess && piece.process ? `[${piece.process}] ` : '';
    return {
      text: `${level ? MARKS[level] : ' '} ${hasClock ? `${elapsed.padStart(TIME_WIDTH)} ` : ''}│ ${process}`,
      length: lengthBeforeMessage(piece),
    };
  };
}

/** The indentation of a traceback or a table is kept. */
function lengthBeforeMessage(piece: Piece): number {
  const length = piece.whole.slice(0, offsetAt(piece, piece)).trimEnd().length;
  return length > 0 && piece.whole[length] === ' ' ? length + 1 : length;
}

/** A time before the start is from another clock, and says nothing. */
function formatElapsed(seconds: number): string {
  if (seconds < 0) return '';
  const whole = Math.floor(seconds);
  const twoDigits = (number: number) => String(number % 60).padStart(2, '0');
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60)];
  return `+${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(whole)}`;
}
