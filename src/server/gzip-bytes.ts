import { promisify } from 'node:util';
import { constants, deflateRawSync, inflateRaw } from 'node:zlib';
import type { GzipFault } from '../core/diagnosis/gzip-fault';
import { GzipFile } from '../io/gzip-file';
import type { FileBytes } from './file-bytes';

const inflate = promisify(inflateRaw);

/** A gzip file. It can be read only from the top, so each block is kept, deflated on its own. */
export class GzipBytes implements FileBytes {
  readonly isCompressed = true;
  textSize = 0;
  private readonly file: GzipFile;
  private readonly blocks: Uint8Array[] = [];
  private pending: Buffer = Buffer.alloc(0);

  constructor(path: string, size: number) {
    this.file = new GzipFile(path, size);
  }

  get consumed(): number {
    return this.file.consumed;
  }

  get fault(): GzipFault | undefined {
    return this.file.fault;
  }

  /** The end of the file has been checked, and zlib cannot go on from there. */
  follow(): boolean {
    return false;
  }

  async peek(length: number): Promise<Buffer> {
    for (let more; this.pending.length < length && (more = await this.file.next());)
      this.pending = Buffer.concat([this.pending, more]);
    return this.pending.subarray(0, length);
  }

  take(bytes: Buffer): void {
    // zlib's result is a part of a larger buffer, which a copy lets go of.
    this.blocks.push(new Uint8Array(deflateRawSync(bytes, { level: constants.Z_BEST_SPEED })));
    this.pending = this.pending.subarray(bytes.length);
    this.textSize += bytes.length;
  }

  async block(index: number): Promise<Buffer | undefined> {
    const block = this.blocks[index];
    return block && (await inflate(block));
  }
}
