import { findLayer } from '../model/build';
import { countLeading } from '../model/collections';
import type { Analysis } from '../model/problem';
import { comparePositions, contains, isBefore, type Span } from '../model/span';
import type { Piece } from '../records/record';
import { layerParts, referencesIn } from './navigation';
import { scopeOf } from './scope';

export type Filter = { kind: 'no-verbose' } | { kind: 'problems' } | { kind: 'layer'; name: string };

/** Is asked about each piece in log order. */
export type Predicate = (piece: Piece) => boolean;

export function predicateFor(analysis: Analysis, filter: Filter | undefined): Predicate {
  if (!filter) return () => true;
  if (filter.kind === 'layer') return layerPredicate(analysis, filter.name);

  const problems = analysis.diagnoses.flatMap((run) => run.problems).filter(({ severity }) => severity !== 'hint');
  const shown = problems.filter(({ severity }) => filter.kind === 'problems' || severity === 'error');
  const isProblem = startsWithin(shown.flatMap(({ span, related }) => [span, ...related.map((place) => place.span)]));
  if (filter.kind === 'problems') {
    return (piece) =>
      ['error', 'warning'].includes(piece.prefix?.level ?? '') ||
      (piece.kind !== 'message' && piece.kind !== 'overflow') ||
      isProblem(piece);
  }

  // Unprefixed text, such as the engine table, is as verbose as the record before it.
  let isVerbose = false;
  return (piece) => {
    if (piece.prefix?.level) isVerbose = piece.prefix.level === 'verbose';
    else if (piece.begins && !piece.prefix && !piece.text.startsWith('Layer(')) isVerbose = false;
    return !isVerbose || isProblem(piece);
  };
}

/** Whether a piece overlaps the nearest span that begins in or before it. */
function startsWithin(spans: Span[]): Predicate {
  spans.sort(comparePositions);
  return (piece) => {
    const span =
      spans[countLeading(spans, (other) => !isBefore({ line: piece.line, column: piece.endColumn }, other)) - 1];
    return span !== undefined && (contains(span, piece) || !isBefore(span, piece));
  };
}

function layerPredicate({ diagnoses }: Analysis, name: string): Predicate {
  const found = diagnoses.flatMap((diagnosis) =>
    diagnosis.run.builds.flatMap((build) => {
      const layer = findLayer(build, name);
      return layer ? { layer, parts: layerParts(scopeOf(diagnosis, build), layer) } : [];
    }),
  );
  const identity = { kind: 'layer' as const, names: [...new Set([name, ...found.flatMap(({ parts }) => parts)])] };
  const isFormat = startsWithin(found.flatMap(({ layer }) => layer.trials.map((trial) => trial.span)));

  // The timings after "Timing Runner" do not name their layer.
  let isTiming = false;
  return (piece) => {
    const isNamed = referencesIn(piece, identity).length > 0;
    if (piece.text.startsWith('--------------- Timing Runner')) isTiming = isNamed;
    else if (/^(?:\*{15}|={15}|Formats and tactics|Adding reformat|After )/.test(piece.text)) isTiming = false;
    return isNamed || isTiming || isFormat(piece);
  };
}
