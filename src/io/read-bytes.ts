import { open } from 'node:fs/promises';

/** Up to `length` bytes of a file. It is not held open, so that it can be replaced or deleted on Windows too. */
export async function readBytes(path: string, position: number, length: number): Promise<Buffer> {
  const handle = await open(path);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(Math.max(0, length)), { position });
    return buffer.subarray(0, bytesRead);
  } finally {
    await handle.close();
  }
}
