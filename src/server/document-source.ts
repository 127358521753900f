import { countLeading } from '../core/model/collections';
import { endOf, type Position, type Span } from '../core/model/span';
import { advance, blockIndexAt, type Block, type LogSource } from './log-source';

const BLOCK_LENGTH = 64 * 1024;

interface TextBlock extends Block {
  text: string;
  offset: number;
}

/** An open document. Unlike one long string, its blocks make an append cost only what is appended. */
export class DocumentSource implements LogSource {
  readonly blocks: TextBlock[] = [];
  consumed = 0;
  private isReplaced = false;

  constructor(text: string) {
    this.rewriteFrom(0, text);
  }

  get size(): number {
    const last = this.blocks.at(-1);
    return last ? last.offset + last.text.length : 0;
  }

  textOf(index: number): string {
    return this.blocks[index]?.text ?? '';
  }

  /** Applies an edit. Without a span the text replaces everything. */
  change(span: Span | undefined, text: string): void {
    const [from, to] = span ? [this.offsetAt(span), this.offsetAt(endOf(span))] : [0, this.size];
    const index = span ? blockIndexAt(this.blocks, span) : 0;
    const base = this.blocks[index]?.offset ?? 0;
    const rest = this.blocks
      .slice(index)
      .map((block) => block.text)
      .join('');
    const changed = rest.slice(0, from - base) + text + rest.slice(to - base);
    // A line that was half written arrives again whole, as a replacement: that is still only an append.
    if (!changed.startsWith(rest.slice(0, Math.max(0, this.consumed - base)))) this.isReplaced = true;
    this.rewriteFrom(index, changed);
  }

  wasReplaced(): boolean {
    const { isReplaced } = this;
    if (isReplaced) this.consumed = 0;
    this.isReplaced = false;
    return isReplaced;
  }

  unread(): string | undefined {
    if (this.isReplaced || this.consumed >= this.size) return undefined;
    const block = this.blocks[countLeading(this.blocks, ({ offset }) => offset <= this.consumed) - 1];
    const text = block?.text.slice(this.consumed - block.offset) ?? '';
    this.consumed += text.length;
    return text;
  }

  private offsetAt(position: Position): number {
    const block = this.blocks[blockIndexAt(this.blocks, position)];
    if (!block) return 0;
    const breaks = /\r\n?|\n/g;
    let lineStart = -block.start.column;
    for (let line = block.start.line; line < position.line; line++) {
      if (!breaks.test(block.text)) return block.offset + block.text.length;
      lineStart = breaks.lastIndex;
    }
    // A column past the end of its line means the end of that line.
    const lineEnd = breaks.exec(block.text)?.index ?? block.text.length;
    return block.offset + Math.min(lineStart + position.column, lineEnd);
  }

  private rewriteFrom(index: number, text: string): void {
    let { start, offset } = this.blocks[index] ?? { start: { line: 0, column: 0 }, offset: 0 };
    this.blocks.length = Math.min(index, this.blocks.length);
    for (let rest = text; rest || this.blocks.length === index;) {
      const head = rest.slice(0, BLOCK_LENGTH);
      const cut =
        head.length < rest.length
          ? head.lastIndexOf('\n') + 1 || head.length - Number(head.endsWith('\r'))
          : head.length;
      const block = { text: rest.slice(0, cut), start, offset };
      this.blocks.push(block);
      [start, offset, rest] = [advance(start, block.text), offset + cut, rest.slice(cut)];
    }
  }
}
