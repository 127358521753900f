import { sum } from '../model/collections';
import { LIMITS } from '../model/limits';
import type { Position } from '../model/span';
import { clean } from './cleaner';
import { ANCHORS, beginsRecord, learnPrefix, readOpening, type Opening } from './openings';
import { columnAt, type Gap, type Piece } from './record';
import { readStarter } from './starters';

/** No decision looks further ahead than this, which is why the way the text is cut cannot change one. */
const LOOKAHEAD = 4096;
const NO_OPENING: Opening = { head: '', prefix: undefined, starter: undefined };

export type PieceSink = (piece: Piece) => void;

/** Cuts text into pieces: at line breaks, and wherever a record begins in the middle of a line. */
export class Scanner {
  /** Cleaned text from the start of the first piece that is not yet complete. */
  private text = '';
  private gaps: Gap[] = [];
  private nextGap = 0;
  private heldBack = '';
  private line: number;
  private column: number;
  private lineHasText = false;
  private overflowing = false;
  /** Most records repeat the wrapper and prefix of the one before, letter for letter. */
  private lastOpening = NO_OPENING;
  private learnedPrefix: RegExp | undefined;
  private nextAnchor = -1;

  constructor(start: Position = { line: 0, column: 0 }) {
    this.line = start.line;
    this.column = start.column;
  }

  push(chunk: string, sink: PieceSink): void {
    this.append(chunk, false);
    this.scan(sink, false);
  }

  /** Gives the pieces that are still held back, as if the text ended here. The scanner itself stays as it is. */
  peek(sink: PieceSink): void {
    const copy: Scanner = Object.assign(new Scanner(), this);
    copy.gaps = this.gaps.map((gap) => ({ ...gap }));
    copy.append('', true);
    copy.scan(sink, true);
  }

  /** Where the text pushed so far ends. */
  get end(): Position {
    if (this.heldBack === '\r') return { line: this.line + 1, column: 0 };
    const length = this.text.length + sum(this.gaps, (gap) => gap.width) + this.heldBack.length;
    return { line: this.line, column: this.column + length };
  }

  private append(chunk: string, isLast: boolean): void {
    const { text, gaps, heldBack } = clean(this.heldBack + chunk, isLast);
    for (const { offset, width } of gaps) {
      const last = this.gaps.at(-1);
      if (last?.offset === this.text.length + offset) last.width += width;
      else this.gaps.push({ offset: this.text.length + offset, width });
    }
    // Joining gives a flat string, which the scan reads faster than the rope that `+` makes.
    this.text = this.text ? [this.text, text].join('') : text;
    this.heldBack = heldBack;
  }

  private scan(sink: PieceSink, isLast: boolean): void {
    const { text } = this;
    let start = 0;
    let lineEnd = -1;
    this.nextAnchor = -1;
    while (start < text.length) {
      if (lineEnd < start) lineEnd = text.indexOf('\n', start);
      if (lineEnd < 0) lineEnd = text.length;
      const opening = this.openingAt(start, lineEnd);
      const end = this.pieceEnd(start, opening, lineEnd);
      if (lineEnd === text.length && !isLast && end + LOOKAHEAD > lineEnd) break;

      this.emit(start, end, opening, end === lineEnd, sink);
      this.overflowing = end < lineEnd && end - start === LIMITS.recordLength;
      start = end === lineEnd ? end + 1 : end;
    }
    this.text = text.slice(start);
    this.gaps = this.gaps.slice(this.nextGap).map(({ offset, width }) => ({ offset: offset - start, width }));
    this.nextGap = 0;
  }

  private openingAt(start: number, lineEnd: number): Opening {
    if (this.overflowing) return NO_OPENING;
    const { text, lastOpening } = this;
    const sameEnd = start + lastOpening.head.length;
    // A bracket after the same head may make it a longer prefix: `[I] ` and `[I] [TRT] `.
    const repeats = sameEnd > start && text[sameEnd] !== '[' && text.slice(start, sameEnd) === lastOpening.head;
    const opening = repeats
      ? lastOpening
      : readOpening(this.ahead(start, lineEnd), !this.lineHasText, this.learnedPrefix);

    // A starter right after a prefix is that record's message.
    const headEnd = start + opening.head.length;
    if (!opening.prefix || this.anchorFrom(headEnd) !== headEnd) return opening;
    return { ...opening, starter: readStarter(this.ahead(headEnd, lineEnd)) };
  }

  private pieceEnd(start: number, { head, prefix, starter }: Opening, lineEnd: number): number {
    const { text } = this;
    const limit = Math.min(lineEnd, start + LIMITS.recordLength);
    let end = this.anchorFrom(start + head.length + (prefix && !starter ? 0 : 1));
    while (end < limit && !beginsRecord(this.ahead(end, lineEnd), text.slice(Math.max(start, end - 8), end))) {
      end = this.anchorFrom(end + 1);
    }
    end = Math.min(end, limit);
    const early = starter?.endsBefore?.exec(text.slice(start, Math.min(end, start + LOOKAHEAD)))?.index;
    return early ? start + early : end;
  }

  private anchorFrom(offset: number): number {
    if (this.nextAnchor < offset) {
      ANCHORS.lastIndex = offset;
      this.nextAnchor = ANCHORS.exec(this.text)?.index ?? Infinity;
    }
    return this.nextAnchor;
  }

  private ahead(start: number, lineEnd: number): string {
    return this.text.slice(start, Math.min(lineEnd, start + LOOKAHEAD));
  }

  private emit(start: number, end: number, opening: Opening, endsLine: boolean, sink: PieceSink): void {
    const { head, prefix, starter } = opening;
    const whole = this.text.slice(start, end);
    const padded = whole.slice(head.length).trimStart();
    let text = padded.trimEnd();
    if (prefix?.quoted && head.endsWith('"') && text.endsWith('"')) text = text.slice(0, -1);
    const offset = whole.length - padded.length;

    const piece: Piece = {
      line: this.line,
      column: this.column + offset,
      endLine: this.line,
      endColumn: this.column + offset + text.length,
      kind: this.overflowing ? 'overflow' : (starter?.kind ?? 'message'),
      prefix,
      text,
      begins: prefix !== undefined || starter !== undefined,
      joined: this.lineHasText,
      whole,
      startColumn: this.column,
      gaps: this.takeGaps(start, endsLine ? end + 1 : end),
    };
    if (piece.gaps) {
      piece.column = columnAt(piece, offset);
      piece.endColumn = text ? columnAt(piece, offset + text.length - 1) + 1 : piece.column;
    }

    if (prefix?.frontEnd && prefix.level && !starter && head.endsWith(' ')) this.lastOpening = opening;
    else if (!piece.begins && !this.overflowing) this.learn(piece);
    this.lineHasText = !endsLine && (this.lineHasText || text !== '');
    this.column = endsLine ? 0 : columnAt(piece, whole.length);
    if (endsLine) this.line++;
    sink(piece);
  }

  /** Learns a custom logger's prefix from a piece, and takes it off that piece too. */
  private learn(piece: Piece): void {
    const learned = learnPrefix(piece.text);
    if (!learned) return;
    this.learnedPrefix = learned;
    const { head, prefix } = readOpening(piece.text, false, learned);
    const offset = piece.whole.indexOf(piece.text) + head.length;
    Object.assign(piece, {
      prefix,
      begins: true,
      text: piece.text.slice(head.length),
      column: columnAt(piece, offset),
    });
  }

  private takeGaps(start: number, end: number): Gap[] | undefined {
    let taken: Gap[] | undefined;
    for (let gap = this.gaps[this.nextGap]; gap && gap.offset < end; gap = this.gaps[++this.nextGap]) {
      (taken ??= []).push({ offset: gap.offset - start, width: gap.width });
    }
    return taken;
  }
}
