import type { GzipFault } from '../core/diagnosis/gzip-fault';

/** The bytes of a file's text: handed out once from the top, and then again block by block. */
export interface FileBytes {
  readonly isCompressed: boolean;
  /** How much of the file itself has been read. */
  readonly consumed: number;
  /** The bytes of text, as far as they are known. */
  readonly textSize: number;
  readonly fault?: GzipFault | undefined;
  /** Goes on with a file that has changed to this size, if all that was handed out still stands. */
  follow(size: number): boolean | Promise<boolean>;
  /** The bytes that come next. Fewer than `length` means that there are no more yet. */
  peek(length: number): Promise<Buffer>;
  /** Makes the next block of these bytes, with which the last `peek` began. */
  take(bytes: Buffer): void;
  /** The bytes of a block that was taken. */
  block(index: number): Promise<Buffer | undefined>;
}
