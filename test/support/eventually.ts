import { setTimeout } from 'node:timers/promises';

/** Repeats a check until it stops throwing, and gives its result. */
export async function eventually(check, timeoutMs = 40_000) {
  for (const deadline = Date.now() + timeoutMs; ; await setTimeout(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
