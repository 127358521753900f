/** One part of a wrapper that varies from line to line. */
export interface WrapperField {
  /** A `label` tells processes apart. Clocks, counters and the like are `noise`. */
  readonly role: 'label' | 'noise';
  /** The forms that it was seen in, with `0` for each number. Absent where it can be anything. */
  readonly forms?: readonly string[];
}

/** What another program puts before each line of a log that passes through it. */
export interface Wrapper {
  /** The source of a regular expression with a group for each field. */
  readonly pattern: string;
  readonly fields: readonly WrapperField[];
}

/** How a console broke long lines into rows. */
export interface Folding {
  readonly width: number;
  /** Whether it broke them between words, as PowerShell does. */
  readonly byWords: boolean;
  /** Whether the spaces at the ends of rows were lost. */
  readonly isTrimmed: boolean;
}

/** What was learned of the form that a log is saved in. With it, a part of the log can be read again by itself. */
export interface Layout {
  /** The longest first. */
  readonly wrappers: readonly Wrapper[];
  readonly folding: Folding | undefined;
  readonly isPowerShell: boolean;
  readonly isNotebook: boolean;
}

export const PLAIN_LAYOUT: Layout = { wrappers: [], folding: undefined, isPowerShell: false, isNotebook: false };
