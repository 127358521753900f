import type { PhaseKind } from '../model/run';
import type { LogRecord } from '../records/record';
import type { RunBuilder, Table } from './builders/run-builder';

type Groups = [string, string, string, string, string];

/** Reads one kind of record. It is chosen by `starts`, `within` or `includes`, in that order, and then by `pattern`. */
export interface Reader {
  /** The record's first characters. */
  starts?: string | string[];
  /** The table that the record is a row of. */
  within?: Table;
  /** A record that is no row ends the table, and is left to the other readers and the rules. */
  isRow?: (record: LogRecord) => boolean;
  /** For records that start with a name. Each of these costs a search in every record that no other reader knows. */
  includes?: string;
  pattern?: RegExp;
  /** The phase that the record belongs to. */
  phase?: PhaseKind;
  /** Whether only trtexec prints it. */
  trtexec?: boolean;
  /** Gets the pattern's groups. One that took no part in the match is empty. */
  read?: (run: RunBuilder, record: LogRecord, ...groups: Groups) => void;
}
