import { open, stat } from 'node:fs/promises';
import type { Position } from '../core/model/span';
import { decode, detectEncoding, wholeCharacters, type Encoding, BinaryInputError } from '../core/records/decoder';
import { advance, type Block, type LogSource } from './log-source';

const BLOCK_BYTES = 120 * 1024;
const FINGERPRINT_BYTES = 1024;

interface FileBlock extends Block {
  byteStart: number;
  byteLength: number;
}

/** A file on disk. Only where its blocks lie is kept, and their text is read again when it is asked for. */
export class FileSource implements LogSource {
  blocks: FileBlock[] = [];
  size = 0;
  consumed = 0;
  private end: Position = { line: 0, column: 0 };
  private encoding: Encoding = 'utf-8';
  private modified = 0;
  /** The first and the last bytes that were handed out. A file that only grew still has them. */
  private head: Buffer = Buffer.alloc(0);
  private tail: Buffer = Buffer.alloc(0);

  constructor(readonly path: string) {}

  async hasChanged(): Promise<boolean> {
    const info = await stat(this.path).catch(() => undefined);
    return info !== undefined && (info.size !== this.size || info.mtimeMs !== this.modified);
  }

  async wasReplaced(): Promise<boolean> {
    const { size, mtimeMs } = await stat(this.path);
    const isRewritten = size <= this.size && (size < this.size || mtimeMs !== this.modified);
    [this.size, this.modified] = [size, mtimeMs];
    if (this.consumed === 0) return false;
    const isIntact = async (start: number, bytes: Buffer) => (await this.read(start, bytes.length)).equals(bytes);
    if (!isRewritten && (await isIntact(0, this.head)) && (await isIntact(this.consumed - this.tail.length, this.tail)))
      return false;
    [this.blocks, this.consumed, this.end] = [[], 0, { line: 0, column: 0 }];
    return true;
  }

  async unread(): Promise<string | undefined> {
    const bytes = await this.read(this.consumed, Math.min(BLOCK_BYTES, this.size - this.consumed));
    if (this.consumed === 0) {
      const encoding = detectEncoding(bytes);
      if (encoding === 'binary') throw new BinaryInputError();
      this.encoding = encoding;
      this.head = Buffer.from(bytes.subarray(0, FINGERPRINT_BYTES));
    }
    const byteLength = this.blockLength(bytes);
    if (byteLength === 0) return undefined;

    const text = decode(bytes.subarray(0, byteLength), this.encoding, this.consumed === 0);
    this.blocks.push({ start: this.end, byteStart: this.consumed, byteLength });
    this.tail = Buffer.from(bytes.subarray(Math.max(0, byteLength - FINGERPRINT_BYTES), byteLength));
    this.consumed += byteLength;
    this.end = advance(this.end, text);
    return text;
  }

  async textOf(index: number): Promise<string> {
    const block = this.blocks[index];
    return block
      ? decode(await this.read(block.byteStart, block.byteLength), this.encoding, block.byteStart === 0)
      : '';
  }

  /** A full block ends after a line where it can. No block ends inside a character, or between CR and LF. */
  private blockLength(bytes: Buffer): number {
    const width = this.encoding === 'utf-8' ? 1 : 2;
    const unitBefore = (end: number) =>
      width === 1
        ? bytes[end - 1]
        : this.encoding === 'utf-16le'
          ? bytes.readUInt16LE(end - 2)
          : bytes.readUInt16BE(end - 2);
    const length = wholeCharacters(bytes, this.encoding);
    for (let end = length; bytes.length === BLOCK_BYTES && end > 0; end -= width) {
      if (unitBefore(end) === 0x0a) return end;
    }
    return length > 0 && unitBefore(length) === 0x0d ? length - width : length;
  }

  /** The file is not held open, so that it can be replaced or deleted on Windows too. */
  private async read(position: number, length: number): Promise<Buffer> {
    const handle = await open(this.path);
    try {
      const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(Math.max(0, length)), { position });
      return buffer.subarray(0, bytesRead);
    } finally {
      await handle.close();
    }
  }
}
