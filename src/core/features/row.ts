import type { Span } from '../model/span';

/** One thing that the log says about a layer or node. `text` is plain text. */
export interface Row {
  label: string;
  text: string;
  span?: Span;
}

export const MOST_LISTED = 4;
