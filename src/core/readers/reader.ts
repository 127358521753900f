import type { PhaseKind } from '../model/run';
import type { Reading } from './reading';
import type { Table } from './state';

type Groups = [string, string, string, string, string];

/** Reads one kind of record. It is chosen by `starts`, `within` or `includes`, in that order, and then by `pattern`. */
export interface Reader {
  /** The record's first characters. */
  starts?: string | string[];
  /** The table that the record is a row of. */
  within?: Table;
  /** For records that start with a name. Each of these costs a search in every record that no other reader knows. */
  includes?: string;
  pattern?: RegExp;
  /** The phase that the record belongs to. */
  phase?: PhaseKind;
  /** Whether only trtexec prints it. */
  trtexec?: boolean;
  /** Gets the pattern's groups. One that took no part in the match is empty. */
  read?: (reading: Reading, ...groups: Groups) => void;
}
