import type { PhaseKind } from './run';
import type { Span } from './span';

export type Level = 'verbose' | 'info' | 'warning' | 'error';

export type Values = Readonly<Partial<Record<string, string>>>;

/** An error in TensorRT's grammar. A part that its form lacks is absent. */
export interface ErrorParts {
  /** The number of TensorRT's `ErrorCode`. */
  readonly code?: number;
  /** Such as `API Usage Error` or `Myelin`. */
  readonly category?: string;
  /** The API call, such as `IBuilder::buildSerializedNetwork`. */
  readonly call?: string;
  /** Where in TensorRT's source it was raised. */
  readonly file?: string;
  readonly function?: string;
  /** All that it says, without the frame. */
  readonly body: string;
  /** The check that failed, and the sentence after it. */
  readonly condition?: string;
  readonly hint?: string;
  /** The innermost of nested reasons. */
  readonly reason?: string;
}

/** One warning, error or known message, as it was printed. It is a fact: diagnosis decides what it means. */
export interface Occurrence {
  readonly code: string;
  /** What tells it from other problems of the same code, such as its operator. */
  readonly variety: string;
  readonly level: Level | undefined;
  /** The message, shortened. */
  readonly text: string;
  readonly values: Values;
  /** Only an error has them. */
  readonly parts: ErrorParts | undefined;
  readonly span: Span;
  /** 1, or 0 for a further record of one message. Past a limit, the latest repeat also counts those that were not kept. */
  readonly count: number;
  readonly phase: PhaseKind | undefined;
  /** Index in `Run.engines`. */
  readonly engine: number | undefined;
  /** The layer that was being timed. */
  readonly timedLayer: string | undefined;
  /** The rank that printed it, or that it speaks of. */
  readonly rank: number | undefined;
}

/** Occurrences that are shown as one problem. Its fields are those of the first, with the values that later ones add. */
export interface Repeats extends Occurrence {
  readonly occurrences: readonly Occurrence[];
  /** The layers and ranks that they name. */
  readonly layers: readonly string[];
  readonly ranks: readonly number[];
}
