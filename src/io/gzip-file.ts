import type { GzipFault } from '../core/diagnosis/gzip-fault';
import { unzipped } from './gzip';
import { readBytes } from './read-bytes';

/** Deflate shrinks text by at most about 1,000 times, so one step gives no more than 32 MiB. */
const STEP_BYTES = 32 * 1024;
/** The checksum and the length. */
const TRAILER_BYTES = 8;

/** Inflates the first `size` bytes of a gzip file, step by step. One that is at fault gives what it has. */
export class GzipFile {
  /** How many of the file's bytes have been read. */
  consumed = 0;
  /** Known once `next` has given all there is. */
  fault: GzipFault | undefined;
  private readonly output = unzipped(this.steps(), () => (this.fault = 'cut off'));

  constructor(
    private readonly path: string,
    private readonly size: number,
  ) {}

  /** The next of the inflated bytes, or undefined at their end. */
  async next(): Promise<Buffer | undefined> {
    try {
      const { done, value } = (await this.output.next()) as IteratorResult<Buffer, undefined>;
      return done ? undefined : value;
    } catch (error) {
      if (!(error as NodeJS.ErrnoException).code?.startsWith('Z_')) throw error;
      this.fault = 'damaged';
      return undefined;
    }
  }

  private async *steps(): AsyncGenerator<Buffer> {
    for (;;) {
      // zlib drops the output of a step that fails, so a wrong checksum is left to a step of its own.
      const left = this.size - this.consumed;
      const length = left > TRAILER_BYTES ? Math.min(STEP_BYTES, left - TRAILER_BYTES) : left;
      const bytes = await readBytes(this.path, this.consumed, length);
      if (bytes.length === 0) return;
      this.consumed += bytes.length;
      yield bytes;
    }
  }
}
