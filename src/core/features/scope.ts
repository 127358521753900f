import type { Build, Network } from '../model/build';
import { countLeading, memoized } from '../model/collections';
import { Lineage } from '../derived/lineage';
import type { Analysis, Diagnosis } from '../model/problem';
import type { Run } from '../model/run';
import { networkOf } from '../derived/run-facts';
import { isBefore, type Position } from '../model/span';

/** The run, build and network in which a name at some position has its meaning. */
export interface Scope {
  diagnosis: Diagnosis;
  run: Run;
  build: Build | undefined;
  network: Network | undefined;
  lineage: Lineage | undefined;
}

const lineagesOf = memoized<Diagnosis, Map<Build, Lineage>>(() => new Map());

export function scopeOf(diagnosis: Diagnosis, build: Build | undefined): Scope {
  const { run } = diagnosis;
  const network = networkOf(run, build);
  const lineages = lineagesOf(diagnosis);
  if (build && !lineages.has(build)) lineages.set(build, new Lineage(build, network));
  return { diagnosis, run, build, network, lineage: build && lineages.get(build) };
}

export function scopeAt({ diagnoses }: Analysis, position: Position): Scope | undefined {
  const diagnosis = diagnoses[Math.max(0, countLeading(diagnoses, ({ run }) => !isBefore(position, run.span)) - 1)];
  return diagnosis && scopeOf(diagnosis, buildAt(diagnosis.run, position));
}

function buildAt({ phases, builds }: Run, position: Position): Build | undefined {
  const phase = phases[countLeading(phases, ({ span }) => !isBefore(position, span)) - 1];
  const begun = countLeading(builds, ({ span }) => !isBefore(position, span));
  const build = builds[phase?.kind === 'import' ? begun : Math.max(0, begun - 1)];
  if (!build || phase?.kind === 'tactics' || phase?.kind === 'optimisation') return build;
  if (build.purpose === 'engine' || (build.purpose === 'calibration' && phase?.kind !== 'import')) return build;
  // What matters of an imported node, or after a discarded build, is the engine that was kept.
  return builds.find((other) => other.purpose === 'engine' && other.network === build.network) ?? build;
}
