import type { Outcome } from '../../model/problem';
import type { Explanation, Situation } from '../../rules/rule';
import type { Found } from '../grading';

export interface Circumstances extends Situation {
  outcome: Outcome;
  /** Whether no more text is expected for this run. */
  ended: boolean;
}

/** A problem that no single record states. */
export interface Finding extends Explanation {
  find(circumstances: Circumstances): Found | undefined;
}
