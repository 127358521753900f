import { finalBuild } from '../derived/engine-facts';
import { typicalMs, type Benchmark, type Statistics } from '../model/benchmark';
import { groupBy, sum } from '../model/collections';
import type { Build, Engine } from '../model/engine';
import { createLayer, type Layer } from '../model/layer';
import type { Run } from '../model/run';
import type { Span } from '../model/span';
import { plural } from '../model/units';
import { TraceBuilder } from './builders/trace-builder';
import { ExportError, type Export, type Inference } from './export-formats';
import { layerInfoFacts } from './layer-info';

/** Profiling adds a cost to every layer, so a small network's layers can add up to several times its GPU time. */
const MOST_PROFILE_SKEW = 20;

type LayerExport = Exclude<Export, { kind: 'times' }>;

/** Why an export is not this run's, or undefined if nothing speaks against it. */
export function mismatch(run: Run, data: Export): string | undefined {
  if (data.kind === 'times') {
    const printed = run.benchmark.metrics.gpuCompute?.statistics.mean;
    const mean = sum(data.inferences, (inference) => inference.gpuMs) / data.inferences.length;
    const differs = printed !== undefined && Math.abs(mean - printed) > printed * 0.02;
    return differs ? `its mean GPU time is ${mean.toPrecision(4)} ms, and the log's is ${printed} ms` : undefined;
  }
  return engineFor(run, data) ? undefined : engineMismatch(run, run.engines[0], data);
}

/** An engine that lists the export's layers is a better fit than one that lists none. */
function engineFor(run: Run, data: LayerExport): Engine | undefined {
  const fitting = run.engines.filter((engine) => !engineMismatch(run, engine, data));
  return fitting.findLast((engine) => finalBuild(engine)?.engineOrder.length) ?? fitting.at(-1);
}

function engineMismatch(run: Run, engine: Engine | undefined, data: LayerExport): string | undefined {
  const build = finalBuild(engine);
  const total = data.kind === 'profile' ? sum(data.rows, (row) => row.profile.averageMs) : undefined;
  const printed = build?.profileTotal?.averageMs;
  const known = new Set(build?.engineOrder.map((index) => build.layers[index]?.name));
  if (known.size === 0) return total === undefined ? undefined : implausibleTotal(run, total);
  // An engine table names a Myelin region as a whole, and an export lists the kernels inside it.
  const hasRegions = [...known].some((name) => name?.startsWith('{ForeignNode'));
  const names = data.rows.map((row) => row.name).filter((name) => !hasRegions || !/_myl\d|^__my[el]/.test(name));
  const strangers = names.filter((name) => !known.has(name));
  // A profile table leaves out layers that cost nothing, so the shorter list must be in the longer one.
  const shared = names.length - strangers.length;
  if (shared < Math.min(names.length, known.size) * 0.9) {
    return `${plural(strangers.length, 'of its layers is', 'of its layers are')} not in the log's engine`;
  }
  const differs = total !== undefined && printed !== undefined && Math.abs(total - printed) > printed * 0.02 + 0.01;
  return differs ? `its layers take ${total.toPrecision(4)} ms, and the log's take ${printed} ms` : undefined;
}

/** With no layer names to go by, only the time can speak against a profile. */
function implausibleTotal({ benchmark }: Run, totalMs: number): string | undefined {
  const gpuMs = typicalMs(benchmark, 'gpuCompute');
  if (!gpuMs || Math.max(totalMs / gpuMs, gpuMs / totalMs) <= MOST_PROFILE_SKEW) return undefined;
  return `its layers take ${totalMs.toPrecision(4)} ms, and the log's whole inference takes ${gpuMs} ms`;
}

/** The run with what an export adds. Throws `ExportError` if that belongs to another engine. */
export function applyExport(run: Run, name: string, data: Export): Run {
  const reason = mismatch(run, data);
  if (reason) throw new ExportError(`it belongs to another engine or run: ${reason}`);
  const exports = [...(run.exports ?? []), name];
  if (data.kind === 'times') return { ...run, exports, benchmark: withTimes(run.benchmark, data.inferences) };

  const span = run.openingBanner ?? run.span;
  const engine: Engine = engineFor(run, data) ?? { span: run.span, origin: 'loaded', builds: [] };
  const build = finalBuild(engine) ?? emptyBuild(engine.span);
  const builds = replaced(engine.builds, build, withLayers(build, data, span));
  return { ...run, exports, engines: replaced(run.engines, engine, { ...engine, builds }) };
}

/** An item that is not in the list is added to it. */
function replaced<T>(items: readonly T[], old: T, item: T): T[] {
  return items.includes(old) ? items.with(items.indexOf(old), item) : [...items, item];
}

function emptyBuild(span: Span): Build {
  return { span, purpose: 'engine', layers: [], engineOrder: [], rewrites: [], declines: [], layersReached: 0 };
}

function withLayers(build: Build, data: LayerExport, span: Span): Build {
  const [layers, engineOrder] = [[...build.layers], [...build.engineOrder]];
  // Like a list in the log: the second row of a name gets the second layer of that name.
  const unclaimed = groupBy([...layers.keys()].reverse(), (index) => layers[index]?.name);
  const update = (name: string, factsFor: (layer: Layer) => Partial<Layer>) => {
    const index = unclaimed.get(name)?.pop() ?? layers.length;
    const layer = layers[index] ?? createLayer(name, span);
    if (!layer.compiled && !layer.profile) engineOrder.push(index);
    layers[index] = { ...layer, ...factsFor(layer) };
  };

  let { profileTotal } = build;
  if (data.kind === 'profile') {
    for (const { name, profile } of data.rows)
      update(name, (layer) => ({ profile: { ...profile, span: layer.profile?.span } }));
    profileTotal ??= { averageMs: sum(data.rows, (row) => row.profile.averageMs) };
  } else {
    const bare = ({ compiled }: Layer) => ({ compiled: compiled ?? { inputs: [], outputs: [] } });
    for (const { name, info } of data.rows)
      update(name, (layer) => (info ? layerInfoFacts(layer, info, undefined) : bare(layer)));
  }
  return { ...build, layers, engineOrder, profileTotal };
}

function withTimes(benchmark: Benchmark, inferences: Inference[]): Benchmark {
  const columns = { gpuCompute: 'gpuMs', latency: 'hostMs', enqueue: 'enqueueMs', h2d: 'h2dMs', d2h: 'd2hMs' } as const;
  const metrics = { ...benchmark.metrics };
  for (const metric of Object.keys(columns) as (keyof typeof columns)[]) {
    const values = inferences.flatMap((inference) => inference[columns[metric]] ?? []);
    if (values.length > 0) metrics[metric] ??= { statistics: statisticsOf(values) };
  }
  if (benchmark.trace.length > 0) return { ...benchmark, metrics };
  const trace = new TraceBuilder();
  for (const { gpuMs, hostMs } of inferences) trace.add(gpuMs, hostMs);
  return { ...benchmark, metrics, trace: trace.points };
}

function statisticsOf(values: number[]): Statistics {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (fraction: number) => sorted[Math.round((sorted.length - 1) * fraction)];
  const mean = sum(values, (value) => value) / values.length;
  return { min: at(0), max: at(1), mean, median: at(0.5), p90: at(0.9), p95: at(0.95), p99: at(0.99) };
}
