import { sum } from '../model/collections';
import { LIMITS } from '../model/limits';
import type { Position } from '../model/span';
import { startsWith } from '../model/text';
import { AnchorFinder } from './anchors';
import { clean } from './cleaner';
import { beginsRecord, learnPrefix, readOpening, type Opening } from './openings';
import { columnAt, type Gap, type Piece } from './record';
import { readStarter } from './starters';

/** No decision looks further ahead than this, which is why the way the text is cut cannot change one. */
const LOOKAHEAD = 4096;
const NO_OPENING: Opening = { head: '', prefix: undefined, starter: undefined };
const BRACKET = 0x5b;

export type PieceSink = (piece: Piece) => void;

/** Printable ASCII is no white space, so most messages need no trimming. */
const isVisible = (code: number) => code > 0x20 && code < 0x7f;

/** Cuts text into pieces: at line breaks, and wherever a record begins in the middle of a line. */
export class Scanner {
  /** Cleaned text from the start of the first piece that is not yet complete. */
  private text = '';
  private gaps: Gap[] = [];
  private nextGap = 0;
  private anchors = new AnchorFinder('');
  private heldBack = '';
  private line: number;
  private column: number;
  private lineHasText = false;
  private overflowing = false;
  /** Most records repeat the wrapper and prefix of the one before, letter for letter. */
  private lastOpening = NO_OPENING;
  private learnedPrefix: RegExp | undefined;

  constructor(start: Position = { line: 0, column: 0 }) {
    this.line = start.line;
    this.column = start.column;
  }

  push(chunk: string, sink: PieceSink): void {
    // Finishing the open line by itself spares copying the whole chunk onto it.
    const cut = this.text ? chunk.indexOf('\n') + 1 : 0;
    if (cut > 0) this.scan(chunk.slice(0, cut), sink, false);
    this.scan(chunk.slice(cut), sink, false);
  }

  /** Gives the pieces that are still held back, as if the text ended here. The scanner itself stays as it is. */
  peek(sink: PieceSink): void {
    const copy: Scanner = Object.assign(new Scanner(), this);
    copy.gaps = this.gaps.map((gap) => ({ ...gap }));
    copy.scan('', sink, true);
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
    this.text += text;
    this.heldBack = heldBack;
    this.anchors = new AnchorFinder(this.text);
  }

  private scan(chunk: string, sink: PieceSink, isLast: boolean): void {
    this.append(chunk, isLast);
    const { text } = this;
    let start = 0;
    let lineEnd = -1;
    while (start < text.length) {
      if (lineEnd < start) lineEnd = text.indexOf('\n', start);
      if (lineEnd < 0) lineEnd = text.length;
      const rest = text.slice(start, lineEnd);
      let opening = this.openingOf(rest);
      const headEnd = start + opening.head.length;
      const limit = Math.min(lineEnd, start + LIMITS.recordLength);
      let end = this.anchors.find(opening.prefix ? headEnd : headEnd + 1, limit);
      if (end < limit || opening.starter) {
        // A starter right after a prefix is that record's message.
        const starter = end === headEnd ? readStarter(this.ahead(end, lineEnd)) : undefined;
        if (starter) opening = { head: opening.head, prefix: opening.prefix, starter };
        end = this.pieceEnd(start, opening, starter ? this.anchors.find(end + 1, limit) : end, limit, lineEnd);
      }
      if (lineEnd === text.length && !isLast && end + LOOKAHEAD > lineEnd) break;

      const endsLine = end === lineEnd;
      sink(this.pieceOf(endsLine ? rest : text.slice(start, end), start, opening, endsLine));
      this.overflowing = !endsLine && end - start === LIMITS.recordLength;
      start = endsLine ? end + 1 : end;
    }
    this.text = text.slice(start);
    this.gaps = this.gaps.slice(this.nextGap).map(({ offset, width }) => ({ offset: offset - start, width }));
    this.nextGap = 0;
  }

  private openingOf(rest: string): Opening {
    if (this.overflowing) return NO_OPENING;
    const { head } = this.lastOpening;
    // A bracket after the same head may make it a longer prefix: `[I] ` and `[I] [TRT] `.
    const mayRepeat = head.length > 0 && head.length < rest.length && rest.charCodeAt(head.length) !== BRACKET;
    if (mayRepeat && startsWith(rest, head)) return this.lastOpening;
    return readOpening(rest.slice(0, LOOKAHEAD), !this.lineHasText, this.learnedPrefix);
  }

  /** The first anchor, from `candidate` on, at which a record really begins. */
  private pieceEnd(start: number, { starter }: Opening, candidate: number, limit: number, lineEnd: number): number {
    const { text } = this;
    let end = candidate;
    while (end < limit && !beginsRecord(this.ahead(end, lineEnd), text.slice(Math.max(start, end - 8), end))) {
      end = this.anchors.find(end + 1, limit);
    }
    const early = starter?.endsBefore?.exec(text.slice(start, Math.min(end, start + LOOKAHEAD)))?.index;
    return early ? start + early : end;
  }

  private ahead(start: number, lineEnd: number): string {
    return this.text.slice(start, Math.min(lineEnd, start + LOOKAHEAD));
  }

  private pieceOf(whole: string, start: number, opening: Opening, endsLine: boolean): Piece {
    const { head, prefix, starter } = opening;
    let text = whole.slice(head.length);
    if (text && !isVisible(text.charCodeAt(0))) text = text.trimStart();
    const offset = whole.length - text.length;
    if (text && !isVisible(text.charCodeAt(text.length - 1))) text = text.trimEnd();
    if (prefix?.quoted && head.endsWith('"') && text.endsWith('"')) text = text.slice(0, -1);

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
      disguised: false,
      process: undefined,
      isLabelInferred: false,
      whole,
      startColumn: this.column,
      gaps: this.gaps.length > 0 ? this.takeGaps(start, start + whole.length + Number(endsLine)) : undefined,
    };
    if (piece.gaps) {
      piece.disguised = true;
      const column = columnAt(piece, offset);
      Object.assign(piece, { column, endColumn: text ? columnAt(piece, offset + text.length - 1) + 1 : column });
    }

    if (opening !== this.lastOpening) this.remember(opening, piece);
    this.lineHasText = !endsLine && (this.lineHasText || text !== '');
    this.column = endsLine ? 0 : columnAt(piece, whole.length);
    if (endsLine) this.line++;
    return piece;
  }

  /** Keeps a prefix for the next record, or learns a custom logger's prefix and takes it off this piece too. */
  private remember(opening: Opening, piece: Piece): void {
    if (opening.prefix?.frontEnd && opening.prefix.level && opening.head.endsWith(' ')) {
      this.lastOpening = { head: opening.head, prefix: opening.prefix, starter: undefined };
    }
    const learned = piece.begins || this.overflowing ? undefined : learnPrefix(piece.text);
    if (!learned) return;
    this.learnedPrefix = learned;
    const { head, prefix } = readOpening(piece.text, false, learned);
    const column = columnAt(piece, piece.whole.indexOf(piece.text) + head.length);
    Object.assign(piece, { prefix, begins: true, text: piece.text.slice(head.length), column });
  }

  private takeGaps(start: number, end: number): Gap[] | undefined {
    let taken: Gap[] | undefined;
    for (let gap = this.gaps[this.nextGap]; gap && gap.offset < end; gap = this.gaps[++this.nextGap]) {
      (taken ??= []).push({ offset: gap.offset - start, width: gap.width });
    }
    return taken;
  }
}
