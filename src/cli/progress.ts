import { formatBytes } from '../core/model/units';

const DELAY_MS = 700;
const INTERVAL_MS = 100;
const WIDTH = 30;

/** A bar on standard error, shown only on a terminal and only once a read has proved long. */
export class Progress {
  private due = Date.now() + DELAY_MS;
  private isShown = false;

  constructor(private readonly totalBytes: number | undefined) {}

  update(bytes: number): void {
    if (!process.stderr.isTTY || Date.now() < this.due) return;
    this.due = Date.now() + INTERVAL_MS;
    this.isShown = true;
    const fraction = Math.min(1, bytes / (this.totalBytes ?? Infinity));
    const bar = this.totalBytes
      ? `[${'#'.repeat(Math.round(fraction * WIDTH)).padEnd(WIDTH)}] ${Math.floor(fraction * 100)}% `
      : '';
    process.stderr.write(`\r${bar}${formatBytes(bytes)} read\x1b[K`);
  }

  finish(): void {
    if (this.isShown) process.stderr.write('\r\x1b[K');
  }
}
