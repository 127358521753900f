import { plainText } from '../records/controls';
import { showsTensorRT, SNIFF_LENGTH } from '../records/signatures';

/** Whether the editor claims a file with this head and tail unasked. */
export function isTensorRTLog(head: string, tail: string): boolean {
  const texts = [head, tail].map(plainText);
  return texts.some(showsTensorRT) || texts.map(undisguised).some(showsTensorRT);
}

/** Undoes, roughly, a console's line breaks and JSON's escapes. */
function undisguised(text: string): string {
  return text.replace(/[\r\n]/g, '').replaceAll('\\u0026', '&');
}

/** Gives the same answer for text that streams past. */
export class Sniffer {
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

  get detected(): boolean {
    return isTensorRTLog(this.head, this.tail.join('').slice(-SNIFF_LENGTH));
  }
}
