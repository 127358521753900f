import { on } from 'node:events';
import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { Analyzer } from '../core/analyzer';
import type { Split } from './split-worker';
import { TextReader } from './read-text';

/** How many reads the second thread may be ahead, which bounds the memory. */
const READS_AHEAD = 3;

/** Feeds bytes to the analyzer, and tells whether the editor would claim the log. */
export async function feed(analyzer: Analyzer, source: AsyncIterable<Uint8Array>): Promise<boolean> {
  const reader = new TextReader();
  for await (const bytes of source) for (const chunk of reader.chunksOf(bytes)) analyzer.push(chunk);
  for (const chunk of reader.chunksOf(undefined)) analyzer.push(chunk);
  return reader.sniffer.detected;
}

/** The same for a large input: a second thread cuts it into records, which is nearly half of the work. */
export async function feedInParallel(analyzer: Analyzer, source: AsyncIterable<Uint8Array>): Promise<boolean> {
  // V8 compiles the same deep calls into each caller, on threads that take a fifth of the time when two cores are busy.
  setFlagsFromString('--max-inlined-bytecode-size=100');
  const worker = new Worker(path.join(__dirname, 'split-worker.js'), {
    resourceLimits: { maxYoungGenerationSizeMb: 48 },
  });
  const answers = on(worker, 'message');
  const readAnswer = async () => {
    const [{ batches, extent, detected }] = (await answers.next()).value as [Split];
    for (const batch of batches) analyzer.pushRecords(batch, extent);
    return detected;
  };
  try {
    let pending = 0;
    for await (const bytes of source) {
      // A buffer that is shared with other data cannot be handed over.
      const own = bytes.byteLength === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
      worker.postMessage(own, [own.buffer as ArrayBuffer]);
      if (pending < READS_AHEAD) pending++;
      else await readAnswer();
    }
    worker.postMessage(undefined);
    for (; pending > 0; pending--) await readAnswer();
    return (await readAnswer()) === true;
  } finally {
    void worker.terminate();
  }
}
