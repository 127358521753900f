import { withoutCodes, withPlainSpaces } from './controls';
import { positionAt, type Line, type LineSink, type Mark } from './line';

/** A line of JSON that holds a line of a log: Docker's json-file driver, and log shippers like it. */
const LOG_ENTRY = /^\s{0,8}\{(?:"[^\n]{0,2000}?, ?)??"(log|message|msg|MESSAGE|textPayload)" ?: ?"/;
const NOTEBOOK_START = /^\s{0,8}\{?\s{0,8}"(?:cells|nbformat)" ?: ?[[\d]/;
const NOTEBOOK_OUTPUTS = ['text', 'text/plain', 'traceback'];
const KEY = /"([^"\\]{1,80})" ?:/y;
const QUOTE_OR_ESCAPE = /"|\\(?:u[\da-fA-F]{4}|r\\n|.)/g;
const ESCAPED = new Map(Object.entries({ t: '\t', b: '\b', f: '\f' }));
const LINE_BREAKS = ['\\n', '\\r', '\\r\\n'];
const PART_LENGTH = 64 * 1024;

/** Takes the lines of a log out of the JSON strings that hold them. Other lines pass through. */
export class JsonUnquoter {
  isNotebook = false;
  /** The key whose value is being read. */
  private key = '';
  private isInString = false;
  /** Whether the rest of this line of the file is an entry's other fields. */
  private isInEntry = false;
  private text = '';
  private marks: Mark[] = [];
  private isFirstPart = true;

  push(line: Line, sink: LineSink): void {
    if (line.startLine < 3 && !this.isNotebook) this.isNotebook = NOTEBOOK_START.test(line.text);
    if (this.isNotebook) this.readNotebook(line, sink);
    else if (this.isInEntry || line.text.startsWith('{')) this.readEntry(line, sink);
    else if (this.marks.length === 0) sink(line);
    else this.passOn(line, sink);
  }

  finish(sink: LineSink): void {
    if (this.marks.length > 0) this.emit(true, sink);
  }

  private passOn(line: Line, sink: LineSink): void {
    this.finish(sink);
    sink(line);
  }

  private readEntry(line: Line, sink: LineSink): void {
    const entry = line.isFirstPart ? LOG_ENTRY.exec(line.text) : undefined;
    if (!entry && !this.isInEntry) {
      this.passOn(line, sink);
      return;
    }
    this.key = entry?.[1] ?? this.key;
    if (entry ?? this.isInString) this.readString(line, entry?.[0].length ?? 0, true, sink);
    this.isInEntry = !line.isLastPart;
    // Docker cuts a long line into entries of 16 KB, and ends the last with a line break. Others have none.
    if (line.isLastPart && (this.key !== 'log' || this.isInString || line.text.length < 16_000)) this.finish(sink);
    if (line.isLastPart) this.isInString = false;
  }

  private readNotebook(line: Line, sink: LineSink): void {
    const { text } = line;
    let at = this.isInString ? this.readValue(line, 0, sink) : 0;
    while ((at = text.indexOf('"', at)) >= 0) {
      KEY.lastIndex = at;
      const key = KEY.exec(text)?.[1];
      if (key) {
        this.finish(sink);
        this.key = key;
      }
      at = key ? KEY.lastIndex : this.readValue(line, at + 1, sink);
    }
    if (line.isLastPart) this.isInString = false;
  }

  private readValue(line: Line, from: number, sink: LineSink): number {
    const end = this.readString(line, from, NOTEBOOK_OUTPUTS.includes(this.key), sink);
    // The strings of a traceback are lines, and those of other outputs end in their line breaks.
    if (this.key === 'traceback' && !this.isInString) this.finish(sink);
    return end;
  }

  /** Reads to the end of a string or of the line, and gives the offset after that. */
  private readString(line: Line, from: number, isWanted: boolean, sink: LineSink): number {
    const { text } = line;
    let at = from;
    this.isInString = true;
    while (this.isInString && at < text.length) {
      QUOTE_OR_ESCAPE.lastIndex = at;
      const { 0: token = '', index = text.length } = QUOTE_OR_ESCAPE.exec(text) ?? {};
      const isBreak = LINE_BREAKS.includes(token);
      const added = text.slice(at, index) + (isBreak || token.length < 2 ? '' : unescaped(token));
      if (isWanted && (added || isBreak)) this.append(added, line, at);
      if (isWanted && (isBreak || this.text.length > PART_LENGTH)) this.emit(isBreak, sink);
      this.isInString = token !== '"';
      at = index + token.length;
    }
    return at;
  }

  private append(text: string, line: Line, offset: number): void {
    this.marks.push({ offset: this.text.length, ...positionAt(line, offset) });
    this.text += text;
  }

  private emit(isLastPart: boolean, sink: LineSink): void {
    const { marks, isFirstPart } = this;
    const { line: startLine = 0, column: startColumn = 0 } = marks[0] ?? {};
    const line = { text: withPlainSpaces(this.text), startLine, startColumn, marks, isFirstPart, isLastPart };
    [this.text, this.marks, this.isFirstPart] = ['', [], isLastPart];
    sink(withoutCodes(line));
  }
}

function unescaped(token: string): string {
  const letter = token.charAt(1);
  return letter === 'u' && token.length === 6
    ? String.fromCharCode(Number.parseInt(token.slice(2), 16))
    : (ESCAPED.get(letter) ?? letter);
}
