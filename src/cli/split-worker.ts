import { parentPort } from 'node:worker_threads';
import type { Extent } from '../core/model/log';
import { Packer, type RecordBatch } from '../core/records/batch';
import type { LogRecord } from '../core/records/record';
import { Splitter } from '../core/records/splitter';
import { TextReader } from './read-text';

/** The answer to each message of bytes. After the last, which has none, it also has the extent and says whether the log was detected. */
export interface Split {
  batches: RecordBatch[];
  extent?: Extent;
  detected?: boolean;
}

const [reader, splitter] = [new TextReader(), new Splitter()];
const packer = new Packer();
const add = (record: LogRecord) => packer.add(record);

parentPort?.on('message', (bytes: Uint8Array | undefined) => {
  const batches: RecordBatch[] = [];
  let extent: Extent | undefined;
  for (const chunk of reader.chunksOf(bytes)) {
    splitter.push(chunk, add);
    if (!bytes) extent = splitter.peek(true, add);
    if (!packer.isEmpty || !bytes) batches.push(packer.take());
  }
  const split: Split = { batches, extent, detected: bytes ? undefined : reader.sniffer.detected };
  parentPort?.postMessage(
    split,
    batches.map(({ numbers }) => numbers.buffer as ArrayBuffer),
  );
});
