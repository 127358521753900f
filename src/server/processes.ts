import type { Position as LspPosition } from 'vscode-languageserver-types';
import { diagnosisAt } from '../core/features/scope';
import { leadingRun, runTally } from '../core/features/status';
import { groupBy } from '../core/model/collections';
import type { Analysis } from '../core/model/problem';
import { joinWithDots } from '../core/model/text';
import type { ProcessChoice } from '../protocol/messages';
import { pieceAt } from './log-source';
import type { Surface } from './surface';

/** Each process that has a run, with the verdict of the run that matters most. */
export function processesOf(analysis: Analysis): ProcessChoice[] {
  return [...groupBy(analysis.diagnoses, ({ run }) => run.process ?? '')].map(([name, diagnoses]) => {
    const own = { ...analysis, diagnoses };
    return { name, verdict: joinWithDots(runTally(own), diagnoses[leadingRun(own)]?.verdict.text) };
  });
}

export async function processAt(surface: Surface, position: LspPosition): Promise<string | undefined> {
  return (await pieceAt(surface.text, surface.toOriginal(position)))?.process;
}

/** An index in the analysis's diagnoses. Where runs overlap, the line's process decides. */
export async function runAt(surface: Surface, position: LspPosition): Promise<number | undefined> {
  const { analysis } = surface;
  const diagnosis = diagnosisAt(analysis, surface.toOriginal(position), await processAt(surface, position));
  return diagnosis && analysis.diagnoses.indexOf(diagnosis);
}
