import type { Log, PhaseKind, Run } from './run';
import type { Span } from './span';

export type Level = 'verbose' | 'info' | 'warning' | 'error';

export type Values = Partial<Record<string, string>>;

/** A known kind of message, with all of its repeats in one run. It is a fact: diagnosis decides what it means. */
export interface Sighting {
  code: string;
  level: Level | undefined;
  /** The first occurrence's message, shortened. */
  text: string;
  values: Values;
  span: Span;
  /** The first occurrence since the run last made progress. */
  burst: Span;
  last: Span;
  /** The first few occurrences after `span`. */
  repeats: { span: Span; text: string }[];
  count: number;
  /** The first few layers that the messages name. */
  layers: string[];
  phase: PhaseKind | undefined;
  /** The layer that was being timed at `burst`. */
  timing: string | undefined;
}

export type Severity = 'error' | 'warning' | 'information' | 'hint';

export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'information', 'hint'];

export interface Related {
  span: Span;
  message: string;
}

/** Something to try, already fitted to the run's front end and version. */
export interface Suggestion {
  text: string;
  /** The run's own trtexec command, changed as suggested. */
  command?: string;
}

export interface Problem {
  code: string;
  severity: Severity;
  rootCause: boolean;
  message: string;
  /** A few words for the verdict, where `message` is too long. */
  brief?: string;
  cause: string;
  suggestions: Suggestion[];
  span: Span;
  layer?: string;
  count: number;
  related: Related[];
}

export type Outcome = 'passed' | 'failed' | 'incomplete';

export interface Diagnosis {
  run: Run;
  outcome: Outcome;
  /** The root cause first, then by severity and position. */
  problems: Problem[];
  /** The run in one line, and the record that bears it out. */
  verdict: { text: string; span: Span };
}

/** A log and what it means. It shares its data with the analyzer, so it holds until more text is pushed. */
export interface Analysis {
  log: Log;
  diagnoses: Diagnosis[];
  outcome: Outcome;
}
