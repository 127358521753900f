import type { Span } from './span';

/**
 * - `went-on`: work continued.
 * - `idled`: the program kept printing, which shows that it lives but not that it works.
 * - `finished`: an engine was built or loaded, or the front end says that it is up.
 * - `fell-back`, `retried`, `skipped`: the program announced how it deals with an error.
 * - `gave-up`: the program says that a step failed.
 * - `died`: a signal, an uncaught exception, or a launcher's word that the process is gone.
 * - `passed`, `failed`: the closing banner.
 */
export type EventKind = 'went-on' | 'idled' | 'finished' | Announcement | 'gave-up' | 'died' | 'passed' | 'failed';

export type Announcement = 'fell-back' | 'retried' | 'skipped';

/** A fact that bears on how a run ended. Diagnosis decides what it means. */
export interface RunEvent {
  readonly kind: EventKind;
  /** An announcement's span reaches back over the errors that it answers. */
  readonly span: Span;
  /** Index in `Run.engines`. */
  readonly engine: number | undefined;
}

export function isAnnouncement(kind: EventKind): kind is Announcement {
  return kind === 'fell-back' || kind === 'retried' || kind === 'skipped';
}
