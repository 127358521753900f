import { StreamDecoder } from '../core/records/decoder';
import { Sniffer } from '../core/records/sniffer';

/** V8 makes strings above 128 KB several times more slowly. */
const CHUNK_BYTES = 64 * 1024;

/** Turns bytes into chunks of text, and notes on the way whether the editor would claim the log. */
export class TextReader {
  readonly sniffer = new Sniffer();
  private readonly decoder = new StreamDecoder();

  /** Without bytes, the input has ended. */
  *chunksOf(bytes: Uint8Array | undefined): Generator<string> {
    for (let start = 0; start < (bytes?.length ?? 1); start += CHUNK_BYTES) {
      const text = bytes ? this.decoder.push(bytes.subarray(start, start + CHUNK_BYTES)) : this.decoder.end();
      this.sniffer.push(text);
      yield text;
    }
  }
}
