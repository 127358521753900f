import type { Position } from '../model/span';
import { mayHoldCodes, withoutCodes, withPlainSpaces } from './controls';
import type { Line, LineSink } from './line';
import { seriesAfter, type Series } from './series';

/** A longer line is handed on in parts, so that no stage holds a whole one. */
const PART_LENGTH = 64 * 1024;
/** A part does not end inside a colour code or a JSON escape. */
// eslint-disable-next-line no-control-regex
const UNFINISHED = /(?:[\x1b\ufffd\u241b^]\[{0,2}[\d;?]{0,24}|\\{1,32}(?:u[\da-fA-F]{0,4}(?:\[[\d;]{0,24})?)?)$/;
const LONGEST_UNFINISHED = 64;

/** Cuts text into lines at `\n`, `\r\n` and `\r`, and takes the control codes out. The result is the same however the text comes, but for series, which end with their chunk. */
export class LineCutter {
  /** The start of a line, or of a part of one, whose end has not come yet. */
  private open = '';
  private line: number;
  private column: number;
  private isFirstPart: boolean;
  private isAfterReturn = false;

  constructor(
    { line, column }: Position,
    private readonly findsSeries = false,
  ) {
    this.line = line;
    this.column = column;
    this.isFirstPart = column === 0;
  }

  /** Where the text pushed so far ends. */
  get end(): Position {
    return { line: this.line, column: this.column + this.open.length };
  }

  push(chunk: string, sink: LineSink): void {
    if (!chunk) return;
    let text = this.isAfterReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk;
    this.isAfterReturn = chunk.endsWith('\r');
    if (text.includes('\r')) text = text.replace(/\r\n?/g, '\n');
    text = withPlainSpaces(text);

    const hasCodes = mayHoldCodes(text);
    let start = 0;
    for (let end; (end = text.indexOf('\n', start)) >= 0; start = end + 1) {
      if (this.open || end - start > PART_LENGTH) {
        this.extend(text.slice(start, end), sink);
        this.flush(sink);
        continue;
      }
      const series = this.findsSeries && this.isFirstPart ? seriesAfter(text, start) : undefined;
      this.emit(text.slice(start, end), true, hasCodes, sink, series);
      end += series?.text.length ?? 0;
    }
    this.extend(text.slice(start), sink);
  }

  /** Hands on the open line as if it ended here. */
  finish(sink: LineSink): void {
    if (this.open) this.flush(sink);
  }

  private flush(sink: LineSink): void {
    const text = this.open;
    this.open = '';
    this.emit(text, true, true, sink);
  }

  private extend(text: string, sink: LineSink): void {
    this.open += text;
    while (this.open.length > PART_LENGTH) {
      const unfinished = UNFINISHED.exec(this.open.slice(PART_LENGTH - LONGEST_UNFINISHED, PART_LENGTH))?.[0] ?? '';
      const part = this.open.slice(0, PART_LENGTH - unfinished.length);
      this.open = this.open.slice(part.length);
      this.emit(part, false, mayHoldCodes(part), sink);
    }
  }

  private emit(text: string, isLastPart: boolean, hasCodes: boolean, sink: LineSink, series?: Series): void {
    const { isFirstPart } = this;
    const line: Line = {
      text,
      startLine: this.line,
      startColumn: this.column,
      marks: undefined,
      isFirstPart,
      isLastPart,
      series,
    };
    this.isFirstPart = isLastPart;
    this.column = isLastPart ? 0 : this.column + text.length;
    if (isLastPart) this.line += 1 + (series?.rows ?? 0);
    sink(hasCodes ? withoutCodes(line) : line);
  }
}
