import { unique } from '../model/collections';
import { LOGGERS } from './prefixes';
import { STARTERS } from './starters';

// Every character of a log passes through here. One regular expression of all the anchors took a fifth of the whole
// analysis, so each anchor is found by its bracket or by a space, which are far cheaper to look for.

const ANCHORS = [...LOGGERS.flatMap((logger) => logger.anchor ?? []), ...STARTERS.map((starter) => starter.anchor)];
const isBracketed = (anchor: string) => anchor.startsWith('\\[');

/** An anchor of two words is found by the space between them, and one of a single word by the space before it. */
const WORD_ANCHORS = ANCHORS.filter((anchor) => !isBracketed(anchor)).map((anchor) => {
  const [, first, afterSpace = anchor] = /^([^ ]+) (.+)/.exec(anchor) ?? [];
  return { afterSpace, whole: first ? `${afterSpace}(?<=(${first}) ${afterSpace})` : anchor };
});

const AFTER_BRACKET = ANCHORS.filter(isBracketed).map((anchor) => anchor.replace('\\[', ''));
const BRACKETED = new RegExp(`\\[(?:${AFTER_BRACKET.join('|')})`, 'y');
/** Searching with `WORD` itself takes twice as long, for its groups and lookbehinds. */
const POSSIBLE_WORD = new RegExp(` (?:${unique(WORD_ANCHORS.map(({ afterSpace }) => afterSpace)).join('|')})`, 'g');
const WORD = new RegExp(` (?:${WORD_ANCHORS.map(({ whole }) => whole).join('|')})`, 'y');

const POSSIBLE_ANCHOR = new RegExp(`${BRACKETED.source}|${POSSIBLE_WORD.source}`, 'g');

export function mayHoldAnchor(text: string, offset: number): boolean {
  POSSIBLE_ANCHOR.lastIndex = Math.max(0, offset - 1);
  return POSSIBLE_ANCHOR.test(text);
}

/** Finds the places in a text where a record might begin. It must be asked about ever later offsets. */
export class AnchorFinder {
  private text = '';
  private nextBracket = -1;
  private nextWord = -1;

  begin(text: string): void {
    this.text = text;
    this.nextBracket = this.nextWord = -1;
  }

  /** The first anchor from `offset` on, or `limit` if there is none before it. */
  find(offset: number, limit: number): number {
    if (this.nextWord < offset) this.nextWord = this.findWord(offset);
    const end = Math.min(this.nextWord, limit);
    for (let from = offset; ; from = this.nextBracket + 1) {
      if (this.nextBracket < from) this.nextBracket = this.findBracket(from);
      if (this.nextBracket >= end) return end;
      BRACKETED.lastIndex = this.nextBracket;
      if (BRACKETED.test(this.text)) return this.nextBracket;
    }
  }

  private findBracket(offset: number): number {
    const index = this.text.indexOf('[', offset);
    return index < 0 ? this.text.length : index;
  }

  private findWord(offset: number): number {
    for (let from = Math.max(0, offset - 1); ;) {
      POSSIBLE_WORD.lastIndex = from;
      const space = POSSIBLE_WORD.exec(this.text)?.index;
      if (space === undefined) return this.text.length;
      WORD.lastIndex = space;
      const firstWord = WORD.exec(this.text)?.slice(1).join('');
      const start = firstWord ? space - firstWord.length : space + 1;
      if (firstWord !== undefined && start >= offset) return start;
      from = space + 1;
    }
  }
}
