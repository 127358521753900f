import { unknownRules } from '../rules/families/unknown';
import type { Role } from '../rules/rule';
import { ruleOf } from '../rules/catalogue';
import { isLibraryPath } from '../derived/layer-names';
import type { Problem, Related, Sighting } from '../model/problem';
import type { Run } from '../model/run';
import { baseName } from '../derived/run-facts';
import { comparePositions, inLogOrder, isBefore } from '../model/span';
import { excerpt } from '../model/text';
import { occurrencesOf, problemFor } from './grading';
import { isFailure, isOvercome, roleOf } from './outcome';
import { suggest } from './suggestions';

const MOST_RELATED = 40;
/** A crash and a consequence both say nothing of why, so between them the earlier wins. */
const RANKS: Record<Role, number> = { cause: 0, suspect: 1, crash: 2, consequence: 2, advice: 3, noise: 3 };

export interface Blame {
  root: Sighting;
  evidence: Sighting[];
  /** The root cause, and any other error that is a cause in its own right. */
  errors: Problem[];
  /** Sightings that these account for. */
  explained: Set<Sighting>;
}

/** Finds what made a failed run fail. `fatal` are the failures after which it did not go on. */
export function blame(run: Run, fatal: Sighting[]): Blame | undefined {
  const chosen = chooseRoot(run, fatal);
  if (!chosen) return undefined;

  const evidence = run.sightings.filter((other) => isEvidence(other, chosen));
  // Two unsupported operators are two things to fix.
  const isSibling = (other: Sighting) =>
    other.code === chosen.code && roleOf(other) === 'cause' && other.values[ruleOf(other).distinct ?? ''] !== undefined;
  const others = fatal.filter((other) => other !== chosen && !evidence.includes(other));
  const consequences = others.filter((other) => !isSibling(other));

  const root = withFailingNode(chosen, consequences);
  const problem = problemFor(root, run, 'error', root.burst);
  problem.rootCause = true;
  problem.related = [
    ...problem.related,
    ...[...evidence, ...consequences].flatMap((other) => occurrencesNear(other, root)),
    ...lastUserFrame(run, [root, ...consequences]),
  ]
    .sort(inLogOrder)
    .slice(0, MOST_RELATED);
  if (run.verdict) problem.related.push({ span: run.verdict.span, message: 'The run failed' });
  const remedies = evidence.filter((other) => roleOf(other) === 'advice');
  const suggestions = [
    ...remedies.flatMap((other) => suggest(ruleOf(other).advice, run, other.values)),
    ...problem.suggestions,
  ];
  problem.suggestions = [...new Map(suggestions.map((suggestion) => [suggestion.text, suggestion])).values()];

  const siblings = others.filter(isSibling).map((other) => problemFor(other, run, 'error'));
  return { root, evidence, errors: [problem, ...siblings], explained: new Set([chosen, ...evidence, ...others]) };
}

function chooseRoot(run: Run, fatal: Sighting[]): Sighting | undefined {
  // Standard error can be flushed early, so that an error seems survived: it still says more than "failed" does.
  const saysWhy = fatal.some((sighting) => roleOf(sighting) !== 'consequence');
  const isSuspicious = (sighting: Sighting) =>
    (isFailure(sighting) || sighting.code === unknownRules.applicationError.code) && !isOvercome(sighting, run);
  const candidates = saysWhy ? fatal : run.sightings.filter(isSuspicious);
  const causes = candidates.filter((sighting) => roleOf(sighting) === 'cause' && ruleOf(sighting).evidence);
  return candidates
    .filter((sighting) => !causes.some((cause) => isEvidence(sighting, cause)))
    .sort((a, b) => RANKS[roleOf(a)] - RANKS[roleOf(b)] || comparePositions(a.burst, b.burst))[0];
}

function isEvidence(sighting: Sighting, root: Sighting): boolean {
  const isOfAnotherLayer = sighting.timing && root.values.layer && sighting.timing !== root.values.layer;
  return !!ruleOf(root).evidence?.includes(sighting.code) && isBefore(sighting.span, root.burst) && !isOfAnotherLayer;
}

/** The library reports the fault first, and the parser then says which node it was at. */
function withFailingNode(root: Sighting, consequences: Sighting[]): Sighting {
  const context = consequences.find((other) => other.values.node ?? other.values.operator);
  if (root.values.node || !context) return root;
  return { ...root, values: { node: context.values.node, operator: context.values.operator, ...root.values } };
}

/** Of a message that came again and again, the latest burst is what bears on the failure. */
function occurrencesNear(sighting: Sighting, root: Sighting): Related[] {
  const isOld = sighting.burst !== sighting.span && isBefore(sighting.burst, root.burst);
  return isOld ? [{ span: sighting.burst, message: excerpt(sighting.text) }] : occurrencesOf(sighting);
}

function lastUserFrame(run: Run, failures: Sighting[]): Related[] {
  const traceback = run.phases.find((phase) => {
    return (
      phase.kind === 'traceback' &&
      failures.some(({ last }) => isBefore(phase.span, last) && last.line <= phase.span.endLine)
    );
  });
  const frame = run.frames.findLast(({ span, path }) => {
    return traceback && isBefore(traceback.span, span) && span.line <= traceback.span.endLine && !isLibraryPath(path);
  });
  return frame
    ? [{ span: frame.span, message: `The last frame in your own code: ${baseName(frame.path)}:${frame.line}` }]
    : [];
}
