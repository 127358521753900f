import { findLayer } from '../derived/engine-facts';
import { countLeading, groupBy, unique } from '../model/collections';
import type { Analysis } from '../model/problem';
import { comparePositions, contains, endOf, isBefore, type Span } from '../model/span';
import { isFatalKind, type Piece } from '../records/record';
import { speaksOf } from './mentions';
import { layerParts } from './navigation';
import { scopeOf } from './scope';

export type Filter = { kind: 'no-verbose' } | { kind: 'problems' } | { kind: 'layer' | 'process'; name: string };

/** Is asked about each piece in log order. */
export type Predicate = (piece: Piece) => boolean;

export function predicateFor(analysis: Analysis, filter: Filter | undefined): Predicate {
  if (!filter) return () => true;
  if (filter.kind === 'layer') return layerPredicate(analysis, filter.name);
  if (filter.kind === 'process') return (piece) => (piece.process ?? '') === filter.name;

  const problems = analysis.diagnoses.flatMap((run) => run.problems);
  const errors = problems.filter(({ severity }) => severity === 'error');
  const warnings = filter.kind === 'problems' ? problems.filter(({ severity }) => severity === 'warning') : [];
  const places = [...errors, ...errors.flatMap(({ related }) => related), ...warnings];
  const isProblem = startsWithin(places.map(({ span }) => span));
  if (filter.kind === 'problems') {
    return (piece) =>
      ['error', 'warning'].includes(piece.prefix?.level ?? '') ||
      ['traceback', 'frame'].includes(piece.kind) ||
      isFatalKind(piece.kind) ||
      isProblem(piece);
  }

  // Unprefixed text, such as the engine table, is as verbose as the record before it.
  const verboseProcesses = new Set<string | undefined>();
  return (piece) => {
    const { prefix, process } = piece;
    if (prefix?.level === 'verbose') verboseProcesses.add(process);
    else if (prefix?.level ?? (piece.begins && !prefix && piece.kind !== 'row')) verboseProcesses.delete(process);
    return !verboseProcesses.has(process) || isProblem(piece);
  };
}

/** Whether a piece overlaps the nearest span that begins in or before it. */
function startsWithin(spans: Span[]): Predicate {
  spans.sort(comparePositions);
  return (piece) => {
    const span = spans[countLeading(spans, (other) => !isBefore(endOf(piece), other)) - 1];
    return span !== undefined && (contains(span, piece) || !isBefore(span, piece));
  };
}

function layerPredicate({ diagnoses }: Analysis, name: string): Predicate {
  const found = diagnoses.flatMap((diagnosis) =>
    diagnosis.run.engines.flatMap((engine) =>
      engine.builds.flatMap((build) => {
        const layer = findLayer(build, name);
        return layer ? { layer, scope: scopeOf(diagnosis, engine, build) } : [];
      }),
    ),
  );
  const names = unique([name, ...found.flatMap(({ scope, layer }) => layerParts(scope, layer))]);
  // Most records of a trial do not name their layer. Where runs overlap, each has its own trials.
  const trials = [...groupBy(found, ({ scope }) => scope.run.process)].map(([process, layers]) => ({
    process,
    holds: startsWithin(layers.flatMap(({ layer }) => layer.trials.map((trial) => trial.span))),
  }));
  return (piece) =>
    trials.some(({ process, holds }) => (process === undefined || process === piece.process) && holds(piece)) ||
    names.some((other) => speaksOf(piece.whole, other));
}
