import type { Prefix } from '../records/record';

/** A clock is set back once or twice. Only another process's clock goes back again and again. */
const FEWEST_SETBACKS = 3;
/** Threads of one process can be this far out of step. */
const SLACK_SECONDS = 2;

/** Looks for signs that the lines of several processes are mixed in one stream, with no label to tell them apart. */
export class MixingSigns {
  /** By front end, since two loggers of one process may be in different time zones. */
  private readonly times = new Map<string, number>();
  private setbacks = 0;
  private firstRank: string | undefined = undefined;

  showsInClock({ time, level, frontEnd }: Prefix): boolean {
    // Warnings and errors go to standard error, which is flushed apart.
    if (time === undefined || !frontEnd || (level !== 'info' && level !== 'verbose')) return false;
    if (time < (this.times.get(frontEnd) ?? time) - SLACK_SECONDS) this.setbacks++;
    this.times.set(frontEnd, time);
    return this.setbacks >= FEWEST_SETBACKS;
  }

  /** Each rank of a TensorRT-LLM job introduces itself once. */
  showsInText(text: string): boolean {
    const rank = text.startsWith('MPI size: ') ? / rank: (\d+)/.exec(text)?.[1] : undefined;
    this.firstRank ??= rank;
    return rank !== undefined && rank !== this.firstRank;
  }
}
