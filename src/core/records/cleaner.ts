import type { Gap } from './record';

// Pasting turns the escape character into U+FFFD, its control picture or `^[`.
const ESCAPES = ['\x1b', '\ufffd', '\u241b', '^[['];
/* eslint-disable no-control-regex */
const COLOUR_CODE = /(?:[\x1b\ufffd\u241b]|\^\[)\[[\d;?]{0,24}[A-Z]/gi;
const UNFINISHED = /(?:[\x1b\ufffd\u241b]|\^\[?)(?:\[[\d;?]{0,24})?$|\r$/;
/* eslint-enable no-control-regex */
const LONGEST_UNFINISHED = 27;

export interface Cleaned {
  /** Without colour codes, and with `\n` for every kind of line break. */
  text: string;
  gaps: Gap[];
  /** The end of the input, where the next chunk decides what it is. */
  heldBack: string;
}

export function clean(input: string, isLast: boolean): Cleaned {
  const heldBack = isLast ? '' : (UNFINISHED.exec(input.slice(-LONGEST_UNFINISHED))?.[0] ?? '');
  let text = heldBack ? input.slice(0, -heldBack.length) : input;
  if (text.includes('\r')) text = text.replace(/\r\n?/g, '\n');
  // Web pages and chat programs turn spaces into no-break spaces.
  if (text.includes('\u00a0')) text = text.replaceAll('\u00a0', ' ');

  const gaps: Gap[] = [];
  if (ESCAPES.some((escape) => text.includes(escape))) {
    let removed = 0;
    text = text.replace(COLOUR_CODE, (code, index: number) => {
      gaps.push({ offset: index - removed, width: code.length });
      removed += code.length;
      return '';
    });
  }
  return { text, gaps, heldBack };
}
