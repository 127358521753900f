import { open } from 'node:fs/promises';
import { decode, detectEncoding } from '../core/records/decoder';
import { SNIFF_LENGTH } from '../core/records/signatures';
import { isTensorRTLog } from '../core/records/sniffer';

/** Whether a file is a TensorRT log, by its head and tail alone. */
export async function sniffFile(path: string): Promise<boolean> {
  const handle = await open(path);
  try {
    const read = async (position: number) => {
      const { buffer, bytesRead } = await handle.read(Buffer.alloc(SNIFF_LENGTH), { position });
      return buffer.subarray(0, bytesRead);
    };
    const head = await read(0);
    const encoding = detectEncoding(head);
    if (encoding === 'binary') return false;
    const tailStart = Math.max(0, (await handle.stat()).size - SNIFF_LENGTH);
    // An even offset keeps UTF-16 in step.
    const tail = await read(tailStart + (tailStart % 2));
    return isTensorRTLog(decode(head, encoding, true), decode(tail, encoding, false));
  } finally {
    await handle.close();
  }
}
