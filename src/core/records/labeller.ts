import type { Piece } from './record';

/**
 * Decides which process a piece is of. A logger that wraps its own messages leaves their further lines bare, so a line
 * with less of a label than the one before continues that one's process.
 */
export class Labeller {
  /** Labels that have printed on their own account, so that their lines continue no one else's. */
  private readonly speakers = new Set<string | undefined>();
  private last: string | undefined = undefined;
  private isLastASpeaker = false;

  processOf(label: string | undefined, prefix: Piece['prefix'], kind: Piece['kind']): string | undefined {
    const isOwn = prefix?.frontEnd !== undefined || (label === undefined && kind === 'traceback');
    if (label === this.last) {
      if (isOwn && !this.isLastASpeaker) this.speakers.add(label);
      this.isLastASpeaker ||= isOwn;
      return label;
    }
    const mayContinue = kind === 'row' || (!isOwn && !prefix && !this.speakers.has(label));
    if (mayContinue && this.isPartOfLast(label)) return this.last;
    if (isOwn) this.speakers.add(label);
    this.last = label;
    this.isLastASpeaker = isOwn;
    return label;
  }

  private isPartOfLast(label: string | undefined): boolean {
    if (this.last === undefined) return false;
    return label === undefined || ` ${this.last} `.includes(` ${label} `);
  }
}
