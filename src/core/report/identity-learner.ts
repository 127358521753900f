import type { Line } from '../records/line';
import { LineCutter } from '../records/line-cutter';
import { findNames } from './find-names';
import { findSecrets } from './find-secrets';
import { REACH, type Identity, type PrivateKind, type PrivateText } from './private-text';

const MOST_OF_A_KIND = 10_000;
const LONGEST_KEPT = 512;
const WINDOW = 16 * REACH;
/** Colour codes and line breaks as JSON spells them, which would else be taken for the start of a name. */
const QUOTED_CONTROLS = /\\(?:u001b|x1b|033)(?:\[[\d;]{0,24}m|\]0;)|\\n(?=[\w.-]{1,64}@)/gi;

/** Learns the names and secrets of a log that streams past in chunks of any size. Its memory is bounded. */
export class IdentityLearner {
  private readonly kept: Record<PrivateKind, Set<string>>;
  private isPartial = false;
  private readonly lines = new LineCutter({ line: 0, column: 0 });
  /** The text that is still to be searched, from `start` on. What lies before that is its context. */
  private pending = '';
  private start = 0;

  constructor({ users, hosts }: Identity = { users: [], hosts: [] }) {
    this.kept = { user: new Set(users), host: new Set(hosts), secret: new Set() };
  }

  push(chunk: string): void {
    this.lines.push(chunk, (line) => this.add(line));
  }

  /** Ends the log, and gives what it held together with what was known before. */
  finish(): Identity {
    this.lines.finish((line) => this.add(line));
    this.search(this.pending, Infinity);
    const { user, host, secret } = this.kept;
    return { users: [...user], hosts: [...host], secrets: [...secret], isPartial: this.isPartial };
  }

  private add({ text, isLastPart }: Line): void {
    this.pending += isLastPart ? `${text}\n` : text;
    while (this.pending.length >= WINDOW + REACH) {
      this.search(this.pending.slice(0, WINDOW + REACH), WINDOW);
      this.pending = this.pending.slice(WINDOW - REACH);
      this.start = REACH;
    }
  }

  /** What begins near an edge of the text may be cut, and is left to the window that has it whole. */
  private search(window: string, end: number): void {
    const text = window.replace(QUOTED_CONTROLS, (code) => ' '.repeat(code.length));
    for (const found of [...findNames(text), ...findSecrets(text)]) {
      if (found.index >= this.start && found.index < end) this.keep(found);
    }
  }

  private keep({ kind, text }: PrivateText): void {
    const [kept, value] = [this.kept[kind], text.slice(0, LONGEST_KEPT)];
    if (kept.has(value)) return;
    // A substring would keep its whole window alive.
    if (kept.size < MOST_OF_A_KIND) kept.add(` ${value}`.slice(1));
    else this.isPartial = true;
  }
}
