import { finalBuild } from '../derived/engine-facts';
import { Lineage } from '../derived/lineage';
import { countLeading, itemAt, memoized } from '../model/collections';
import type { Build, Engine, Network } from '../model/engine';
import type { Analysis, Diagnosis } from '../model/problem';
import type { Run } from '../model/run';
import { contains, isBefore, type Position, type Span } from '../model/span';

/** The run, engine and pass of the builder in which a name at some position has its meaning. */
export interface Scope {
  diagnosis: Diagnosis;
  run: Run;
  engine: Engine | undefined;
  build: Build | undefined;
  network: Network | undefined;
  lineage: Lineage | undefined;
  /** The scope of the engine that was kept, where this one is that of a calibration or a discarded pass. */
  final?: Scope;
}

const lineagesOf = memoized<Diagnosis, Map<Build, Lineage>>(() => new Map());

export function scopeOf(diagnosis: Diagnosis, engine: Engine | undefined, build = finalBuild(engine)): Scope {
  const network = engine?.network;
  const lineages = lineagesOf(diagnosis);
  if (build && !lineages.has(build)) lineages.set(build, new Lineage(build, network));
  const final = build?.purpose !== 'engine' && finalBuild(engine) ? scopeOf(diagnosis, engine) : undefined;
  return { diagnosis, run: diagnosis.run, engine, build, network, lineage: build && lineages.get(build), final };
}

/** The scope of each of a run's engines. */
export function engineScopes(diagnosis: Diagnosis): Scope[] {
  return diagnosis.run.engines.map((engine) => scopeOf(diagnosis, engine));
}

/** The last that begins at or before the position, or else the first. */
function latestAt<T>(items: readonly T[], position: Position, spanOf: (item: T) => Span): T | undefined {
  return items[Math.max(0, countLeading(items, (item) => !isBefore(position, spanOf(item))) - 1)];
}

/** The run that a place belongs to. `process` is the label of its line, which decides where runs overlap. */
export function diagnosisAt(
  { diagnoses }: Analysis,
  position: Position,
  process: string | undefined,
): Diagnosis | undefined {
  const own = diagnoses.filter(({ run }) => run.process === process);
  return latestAt(own.length > 0 ? own : diagnoses, position, ({ run }) => run.span);
}

export function scopeAt(analysis: Analysis, position: Position, process?: string): Scope | undefined {
  const outer = diagnosisAt(analysis, position, process);
  const diagnosis = outer?.children.find(({ run }) => contains(run.span, position)) ?? outer;
  if (!diagnosis) return undefined;
  const engine = latestAt(diagnosis.run.engines, position, ({ span }) => span);
  return scopeOf(diagnosis, engine, engine && buildAt(diagnosis.run, engine, position));
}

function buildAt({ phases }: Run, engine: Engine, position: Position): Build | undefined {
  const phase = latestAt(phases, position, ({ span }) => span);
  const kind = phase?.kind;
  const build = latestAt(engine.builds, position, ({ span }) => span);
  // The table of the engine that was kept comes after the last pass, whichever that was.
  if (kind === 'engine' && itemAt(engine.builds, phase?.build) === build) return build;
  const isOfThisPass =
    kind === 'tactics' || kind === 'optimisation' || (build?.purpose === 'calibration' && kind !== 'import');
  // What matters of an imported node, or after a discarded pass, is the engine that was kept.
  return isOfThisPass ? build : (finalBuild(engine) ?? build);
}
