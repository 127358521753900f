import { parentPort } from 'node:worker_threads';
import type { Position } from '../core/model/span';
import { Packer, type RecordBatch } from '../core/records/batch';
import type { LogRecord } from '../core/records/record';
import { Splitter } from '../core/records/splitter';
import { TextReader } from './text-reader';

/** The answer to each message of bytes. After the last, which has none, it also says whether the log was detected. */
export interface Split {
  batches: RecordBatch[];
  end: Position;
  detected?: boolean;
}

const [reader, splitter] = [new TextReader(), new Splitter()];

parentPort?.on('message', (bytes: Uint8Array | undefined) => {
  const batches: RecordBatch[] = [];
  for (const chunk of reader.chunksOf(bytes)) {
    const packer = new Packer();
    const add = (record: LogRecord) => packer.add(record);
    splitter.push(chunk, add);
    if (!bytes) splitter.peek(true, add);
    batches.push(packer.batch);
  }
  const split: Split = { batches, end: splitter.end, detected: bytes ? undefined : reader.sniffer.detected };
  parentPort?.postMessage(
    split,
    batches.map(({ numbers }) => numbers.buffer as ArrayBuffer),
  );
});
