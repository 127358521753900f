/** A substring keeps its whole chunk alive in V8. Joining it to another string forces a copy. */
export function detach(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1);
}

const MOST_STRINGS = 2_000_000;

/** Keeps one detached copy of each name. */
export class Interner {
  private readonly strings = new Map<string, string>();

  intern(text: string): string {
    let kept = this.strings.get(text);
    if (kept === undefined) {
      if (this.strings.size >= MOST_STRINGS) this.strings.clear();
      kept = detach(text);
      this.strings.set(kept, kept);
    }
    return kept;
  }
}
