import { finished } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { readBytes } from './read-bytes';

/** Deflate shrinks text by at most about 1,000 times, so one step gives no more than 32 MiB. */
const STEP_BYTES = 32 * 1024;
/** The checksum and the length. */
const TRAILER_BYTES = 8;

export type GzipFault = 'cut off' | 'damaged';

/** Inflates the first `size` bytes of a gzip file, step by step. One that is at fault gives what it has. */
export class GzipFile {
  /** How many of the file's bytes have been read. */
  consumed = 0;
  /** Known once `next` has given all there is. */
  fault: GzipFault | undefined;
  private isDone = false;
  private output: Buffer[] = [];
  private readonly gunzip = createGunzip().on('data', (bytes: Buffer) => this.output.push(bytes));
  private readonly ending = finished(this.gunzip).catch((error: unknown) => {
    this.fault = (error as NodeJS.ErrnoException).code === 'Z_BUF_ERROR' ? 'cut off' : 'damaged';
  });

  constructor(
    private readonly path: string,
    private readonly size: number,
  ) {}

  /** The next of the inflated bytes, or undefined at their end. */
  async next(): Promise<Buffer | undefined> {
    while (this.output.length === 0 && !this.isDone) await this.step();
    const { output } = this;
    this.output = [];
    return output.length > 0 ? Buffer.concat(output) : undefined;
  }

  private async step(): Promise<void> {
    // zlib drops the output of a step that fails, so a wrong checksum is left to a step of its own.
    const left = this.size - this.consumed;
    const length = left > TRAILER_BYTES ? Math.min(STEP_BYTES, left - TRAILER_BYTES) : left;
    const bytes = await readBytes(this.path, this.consumed, length);
    this.consumed += bytes.length;
    if (bytes.length > 0) {
      // A write that fails is never called back.
      await new Promise<void>((resolve) => {
        this.gunzip.once('close', resolve).write(bytes, () => {
          this.gunzip.off('close', resolve);
          resolve();
        });
      });
    }
    if (bytes.length > 0 && !this.gunzip.destroyed) return;
    this.gunzip.end();
    await this.ending;
    this.isDone = true;
  }
}
