import { finished } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';

const MAGIC = Buffer.from([0x1f, 0x8b]);
/** All that one step unpacks to is held at once, and deflate packs up to a thousand to one. */
const STEP_BYTES = 64 * 1024;
const OUTPUT_BYTES = 1024 * 1024;

/**
 * Unpacks the bytes if they begin as gzip does, so that it works on a pipe too. Gzip that is cut short gives all that it
 * has, and then `onCutShort` is called. Other damage throws.
 */
export async function* unzipped(source: AsyncGenerator<Buffer>, onCutShort: () => void): AsyncGenerator<Buffer> {
  let head = Buffer.alloc(0);
  while (head.length < MAGIC.length) {
    const next = await source.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  const all = (async function* () {
    if (head.length > 0) yield head;
    yield* source;
  })();
  try {
    yield* head.subarray(0, MAGIC.length).equals(MAGIC) ? gunzipped(all) : all;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'Z_BUF_ERROR') throw error;
    onCutShort();
  } finally {
    await source.return(undefined);
  }
}

/** Goes step by step, since a piped stream that fails throws away what it has unpacked and not yet handed out. */
async function* gunzipped(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const gunzip = createGunzip({ chunkSize: OUTPUT_BYTES });
  const output: Buffer[] = [];
  let failure: Error | undefined;
  let endStep = (): void => undefined;
  gunzip.on('data', (bytes: Buffer) => output.push(bytes));
  gunzip.on('error', (error) => {
    failure = error;
    endStep();
  });
  const unpack = (bytes: Buffer) =>
    new Promise<void>((resolve) => {
      endStep = resolve;
      gunzip.write(bytes, () => resolve());
    });

  try {
    let offered = 0;
    for await (const chunk of source) {
      for (let start = 0; start < chunk.length; start += STEP_BYTES) {
        const bytes = chunk.subarray(start, start + STEP_BYTES);
        const step = gunzip.bytesWritten === offered ? unpack(bytes) : undefined;
        // The caller works on the last step's output while zlib's thread does this one.
        yield* output.splice(0);
        await step;
        if (failure) throw failure;
        // zlib takes a zero after a member for padding, and ignores all that follows.
        const ignored = bytes.subarray(Math.max(0, gunzip.bytesWritten - offered));
        if (ignored.some(Boolean)) throw Object.assign(new Error('data follows the padding'), { code: 'Z_DATA_ERROR' });
        offered += bytes.length;
      }
    }
    await finished(gunzip.end()).catch(() => undefined);
    yield* output.splice(0);
    if (failure) throw failure;
  } finally {
    gunzip.destroy();
  }
}
