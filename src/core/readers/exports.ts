import { typicalMs, type Statistics } from '../model/benchmark';
import { createBuild, type Build } from '../model/build';
import { sum } from '../model/collections';
import { createLayer, type Layer } from '../model/layer';
import type { Run } from '../model/run';
import { mainBuild } from '../derived/run-facts';
import { plural } from '../model/units';
import { ExportError, type Export, type Inference } from './export-formats';
import { mergeLayerInfo } from './layer-info';
import { addTracePoint } from './trace';

/** Profiling adds a cost to every layer, so a small network's layers can add up to several times its GPU time. */
const MOST_PROFILE_SKEW = 20;

/** Why an export is not this run's, or undefined if nothing speaks against it. */
export function mismatch(run: Run, data: Export): string | undefined {
  if (data.kind === 'times') {
    const printed = run.benchmark.metrics.gpuCompute?.statistics.mean;
    const mean = sum(data.inferences, (inference) => inference.gpuMs) / data.inferences.length;
    const differs = printed !== undefined && Math.abs(mean - printed) > printed * 0.02;
    return differs ? `its mean GPU time is ${mean.toPrecision(4)} ms, and the log's is ${printed} ms` : undefined;
  }

  const build = mainBuild(run);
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

/** Fills the run in from an export. Throws `ExportError`, and changes nothing, if it belongs to another engine. */
export function applyExport(run: Run, name: string, data: Export): void {
  const reason = mismatch(run, data);
  if (reason) throw new ExportError(`it belongs to another engine or run: ${reason}`);
  (run.exports ??= []).push(name);

  if (data.kind === 'times') {
    applyTimes(run, data.inferences);
    return;
  }
  let build = mainBuild(run);
  if (!build) run.builds.push((build = createBuild(run.span, undefined)));
  const layerFor = layerFinder(run, build);
  if (data.kind === 'profile') {
    for (const row of data.rows) {
      const layer = layerFor(row.name);
      layer.profile = { ...row.profile, span: layer.profile?.span };
    }
    build.profileTotal ??= { averageMs: sum(data.rows, (row) => row.profile.averageMs) };
  } else {
    for (const row of data.rows) {
      const layer = layerFor(row.name);
      if (row.info) mergeLayerInfo(layer, row.info, undefined);
      else layer.compiled ??= { inputs: [], outputs: [] };
    }
  }
}

/** Like a list in the log: the second row of a name gets the second layer of that name. */
function layerFinder(run: Run, build: Build): (name: string) => Layer {
  const counts = new Map<string, number>();
  return (name) => {
    const earlier = counts.get(name) ?? 0;
    counts.set(name, earlier + 1);
    const key = earlier > 0 ? `${name}\0${earlier}` : name;
    const index = build.layerIndex.get(key) ?? build.layers.length;
    const layer = (build.layers[index] ??= createLayer(name, run.openingBanner ?? run.span));
    build.layerIndex.set(key, index);
    if (!layer.compiled && !layer.profile) build.engineOrder.push(index);
    return layer;
  };
}

function applyTimes({ benchmark }: Run, inferences: Inference[]): void {
  const columns = { gpuCompute: 'gpuMs', latency: 'hostMs', enqueue: 'enqueueMs', h2d: 'h2dMs', d2h: 'd2hMs' } as const;
  for (const metric of Object.keys(columns) as (keyof typeof columns)[]) {
    const values = inferences.flatMap((inference) => inference[columns[metric]] ?? []);
    if (values.length > 0) benchmark.metrics[metric] ??= { statistics: statisticsOf(values) };
  }
  if (benchmark.trace.length > 0) return;
  for (const { gpuMs, hostMs } of inferences) addTracePoint(benchmark, { gpuMs, hostMs, weight: 1 });
}

function statisticsOf(values: number[]): Statistics {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (fraction: number) => sorted[Math.round((sorted.length - 1) * fraction)];
  const mean = sum(values, (value) => value) / values.length;
  return { min: at(0), max: at(1), mean, median: at(0.5), p90: at(0.9), p95: at(0.95), p99: at(0.99) };
}
