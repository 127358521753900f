import { SNIFF_LENGTH } from './signatures';

/** Keeps the head and the tail of text that streams past, by which a log is detected. */
export class Ends {
  private head = '';
  private readonly tail: string[] = [];
  private tailLength = 0;

  push(chunk: string): void {
    if (this.head.length < SNIFF_LENGTH) this.head += chunk.slice(0, SNIFF_LENGTH - this.head.length);
    this.tail.push(chunk);
    this.tailLength += chunk.length;
    while (this.tailLength - (this.tail[0]?.length ?? 0) >= SNIFF_LENGTH) {
      this.tailLength -= this.tail.shift()?.length ?? 0;
    }
  }

  get texts(): [head: string, tail: string] {
    return [this.head, this.tail.join('').slice(-SNIFF_LENGTH)];
  }
}
