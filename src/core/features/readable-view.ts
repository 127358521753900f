import { countLeading } from '../model/collections';
import type { Log } from '../model/log';
import { endOf, isBefore, type Position, type Span } from '../model/span';
import { offsetAt, positionAt, startOf, type Placed } from '../records/line';
import type { Piece } from '../records/record';
import type { Gutter, GutterMaker } from './compact-form';

/** The editor drops colours and folding above 300,000 lines or 20 MiB, so a view is paged well below that. */
export const PAGE = { lines: 200_000, characters: 15_000_000 };

interface Line extends Placed {
  /** Of the record's whole text. */
  length: number;
  /** How many of its first characters are left out, and how many stand in their place. */
  hidden: number;
  gutter: number;
}

const NO_GUTTER: Gutter = { text: '', length: 0 };

/** Whether a stock editor makes the log hard to read: its line breaks were lost or added, or it is full of codes and escapes. */
export function needsReadableView({ counts, layout }: Log): boolean {
  const isJoined = counts.joined >= 3 && (counts.joined > counts.records / 50 || counts.longestJoined > 10_000);
  return isJoined || layout.isNotebook || counts.disguised >= Math.max(3, Math.min(100, counts.records / 10));
}

/** A selection of a log's records, one to a line and without colour codes, which maps positions both ways. */
export class ReadableView {
  /** Where the next page begins, if this one is full. */
  next: Position | undefined;
  private readonly lines: Line[] = [];
  private readonly texts: string[] = [];
  private characters = 0;

  constructor(private readonly gutterOf: GutterMaker = () => NO_GUTTER) {}

  /** Returns false once the page is full. */
  add(piece: Piece): boolean {
    const { startLine, startColumn, marks, whole, prefix, text, joined } = piece;
    // A timestamp alone is what is left of a message that TensorRT filtered out.
    if (!text && (prefix ? !prefix.level : joined)) return true;
    if (this.lines.length >= PAGE.lines || this.characters >= PAGE.characters) {
      this.next = { line: startLine, column: startColumn };
      return false;
    }
    // The editor takes NUL for a binary file, and asks what to do about the two separators. A space keeps the columns.
    const plain = whole.trimEnd().replace(/[\0\u2028\u2029]/g, ' ');
    const { text: gutter, length: hidden } = this.gutterOf(piece);
    const shown = gutter + plain.slice(hidden);
    this.lines.push({ startLine, startColumn, marks, length: plain.length, hidden, gutter: gutter.length });
    this.texts.push(shown);
    this.characters += shown.length + 1;
    return true;
  }

  get text(): string {
    return this.texts.join('\n');
  }

  get lineCount(): number {
    return this.lines.length;
  }

  toOriginal({ line, column }: Position): Position | undefined {
    const source = this.lines[Math.min(line, this.lines.length - 1)];
    return source && positionAt(source, Math.min(source.hidden + Math.max(0, column - source.gutter), source.length));
  }

  /** The part of the view that shows a stretch of the original, if any of it is shown. */
  fromOriginal(span: Span): Span | undefined {
    const first = countLeading(this.lines, (line) => isBefore(positionAt(line, line.length), span));
    // A record that begins exactly at the end of the stretch is not in it.
    const isInside = (line: Line) => isBefore(startOf(line), endOf(span));
    const isEmpty = !isBefore(span, endOf(span));
    const last = isEmpty ? first : countLeading(this.lines, isInside) - 1;
    const [from, to] = [this.lines[first], this.lines[last]];
    if (!from || !to || last < first || (isEmpty && from.startLine > span.line)) return undefined;
    return {
      line: first,
      column: columnIn(from, span),
      endLine: last,
      endColumn: columnIn(to, endOf(span)),
    };
  }
}

function columnIn(line: Line, position: Position): number {
  return line.gutter + Math.max(0, Math.min(line.length, offsetAt(line, position)) - line.hidden);
}
