import type { Explanation } from '../../rules/rule';
import type { Outcome } from '../../model/problem';
import type { Log, Run } from '../../model/run';
import type { Found } from '../grading';

export interface Circumstances {
  outcome: Outcome;
  /** Whether no more text is expected for this run. */
  ended: boolean;
  /** The whole log, for its last run only. */
  log: Log | undefined;
}

/** A problem that no single record states. */
export interface Finding extends Explanation {
  find(run: Run, circumstances: Circumstances): Found | undefined;
}
