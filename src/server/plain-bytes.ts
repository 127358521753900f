import { readBytes } from '../io/read-bytes';
import type { FileBytes } from './file-bytes';

const FINGERPRINT_BYTES = 1024;

/** A file that is not compressed. Only where its blocks lie is kept, and they are read again when they are asked for. */
export class PlainBytes implements FileBytes {
  readonly isCompressed = false;
  consumed = 0;
  private readonly blocks: { start: number; length: number }[] = [];
  /** The first and the last bytes that were handed out. A file that only grew still has them. */
  private head: Buffer = Buffer.alloc(0);
  private tail: Buffer = Buffer.alloc(0);

  constructor(
    private readonly path: string,
    public textSize: number,
  ) {}

  async follow(size: number): Promise<boolean> {
    const isIntact = async (start: number, bytes: Buffer) =>
      (await readBytes(this.path, start, bytes.length)).equals(bytes);
    const hasGrown =
      size > this.textSize &&
      (await isIntact(0, this.head)) &&
      (await isIntact(this.consumed - this.tail.length, this.tail));
    if (hasGrown) this.textSize = size;
    return hasGrown;
  }

  peek(length: number): Promise<Buffer> {
    return readBytes(this.path, this.consumed, Math.min(length, this.textSize - this.consumed));
  }

  take(bytes: Buffer): void {
    if (this.consumed === 0) this.head = Buffer.from(bytes.subarray(0, FINGERPRINT_BYTES));
    this.tail = Buffer.from(bytes.subarray(-FINGERPRINT_BYTES));
    this.blocks.push({ start: this.consumed, length: bytes.length });
    this.consumed += bytes.length;
  }

  async block(index: number): Promise<Buffer | undefined> {
    const block = this.blocks[index];
    return block && (await readBytes(this.path, block.start, block.length));
  }
}
