import { setImmediate } from 'node:timers/promises';
import { bugReport } from '../core/report/bug-report';
import { IdentityLearner } from '../core/report/identity-learner';
import { localIdentity } from '../io/identity';
import type { Surface } from './surface';

/** The bug report on one run, without the names and secrets that any part of the log gives away. */
export async function bugReportOn({ analysis, log }: Surface, runIndex: number): Promise<string> {
  const diagnosis = analysis.diagnoses[runIndex];
  if (!diagnosis) throw new Error(`the log has no run ${runIndex + 1}`);
  const learner = new IdentityLearner(localIdentity());
  for (let index = 0; index < log.source.blocks.length; index++) {
    learner.push(await log.source.textOf(index));
    // Other requests get their turn.
    await setImmediate();
  }
  return bugReport(analysis, diagnosis, learner.finish());
}
