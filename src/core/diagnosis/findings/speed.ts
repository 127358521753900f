import { dumpLayerDetails } from '../../rules/common-advice';
import { ruleOf } from '../../rules/catalogue';
import { typicalMs } from '../../model/benchmark';
import { maxBy, sum } from '../../model/collections';
import type { Layer } from '../../model/layer';
import { isReformat } from '../../derived/layer-facts';
import { displayName } from '../../derived/layer-names';
import type { Run } from '../../model/run';
import { engineLayers, hasDataDependentShapes } from '../../derived/engine-facts';
import { formatMs, formatShare, plural } from '../../model/units';
import type { Finding } from './finding';

const HEAVY_REFORMAT_SHARE = 0.15;
const DOMINANT_SHARE = 0.3;
const FEWEST_LAYERS = 5;
/** trtexec's own threshold. */
const ENQUEUE_BOUND_SHARE = 0.8;
const UNSTABLE_TAIL_RATIO = 1.5;

const msOf = (layer: Layer) => layer.profile?.averageMs ?? 0;
const spanOf = (layer: Layer) => layer.profile?.span ?? layer.span;

function profileExample(...rows: [string, number][]): string {
  const lines = rows.map(([name, ms]) => `${ms} ${ms} ${ms} 0.0 ${name}`);
  return ['Time(ms) Avg.(ms) Median(ms) Time(%) Layer', ...lines].map((line) => `[I] [TRT] ${line}`).join('\n');
}

export const profileFindings: Finding[] = [
  {
    code: 'reformat-heavy',
    summary: 'Reformats take a large share of the time',
    cause: 'A reformat copies a tensor to change its type or layout between layers that disagree. It computes nothing.',
    advice: [
      dumpLayerDetails,
      'Keep neighbouring layers in one precision, and give inputs and outputs the format that the engine uses inside',
    ],
    example: profileExample(['conv', 3], ['Reformatting CopyNode for Input Tensor 0 to conv', 1]),
    find({ engine }) {
      const layers = engineLayers(engine).filter((layer) => layer.profile);
      const reformats = layers.filter(isReformat);
      const [ms, slowest] = [sum(reformats, msOf), maxBy(reformats, msOf)];
      const share = ms / sum(layers, msOf);
      if (!slowest || !(share >= HEAVY_REFORMAT_SHARE)) return undefined;
      const message = `Reformats take ${formatShare(share)} of the time (${formatMs(ms)} in ${plural(reformats.length, 'layer')})`;
      return { severity: 'warning', message, span: spanOf(slowest) };
    },
  },
  {
    code: 'layer-dominates',
    summary: 'One layer takes much of the time',
    cause:
      'Any speed-up has to come largely from this layer. A ForeignNode stands for many fused nodes, so it is often large.',
    advice: [dumpLayerDetails, 'Check its precision and shape, and whether a cheaper operator would do'],
    example: profileExample(['a', 1], ['b', 1], ['c', 1], ['d', 1], ['e', 6]),
    find({ engine }) {
      const layers = engineLayers(engine).filter((layer) => layer.profile);
      const slowest = maxBy(layers, msOf);
      const share = slowest ? msOf(slowest) / sum(layers, msOf) : 0;
      if (!slowest || layers.length < FEWEST_LAYERS || !(share >= DOMINANT_SHARE)) return undefined;
      const message = `${displayName(slowest.name)} takes ${formatShare(share)} of the time (${formatMs(msOf(slowest))})`;
      return { severity: 'information', message, span: spanOf(slowest), layer: slowest.name };
    },
  },
];

/** Works out from the figures what trtexec warns of, for runs in which it did not. */
function unwarned(code: string, find: (run: Run, gpuMs: number) => ReturnType<Finding['find']>): Finding {
  return {
    ...ruleOf({ code }),
    find({ run }) {
      const gpuMs = typicalMs(run.benchmark, 'gpuCompute');
      return gpuMs && !run.occurrences.some((occurrence) => occurrence.code === code) ? find(run, gpuMs) : undefined;
    },
  };
}

export const benchmarkFindings: Finding[] = [
  unwarned('enqueue-bound', (run, gpuMs) => {
    const ms = typicalMs(run.benchmark, 'enqueue') ?? 0;
    if (ms <= gpuMs * ENQUEUE_BOUND_SHARE) return undefined;
    const reason = run.engines.some(hasDataDependentShapes)
      ? ', likely because data-dependent shapes make it wait for the GPU'
      : '';
    const message = `Enqueueing takes ${formatMs(ms)} and the GPU ${formatMs(gpuMs)}${reason}`;
    return {
      severity: 'information',
      message,
      span: run.benchmark.metrics.enqueue?.span ?? run.openingBanner ?? run.span,
    };
  }),
  unwarned('transfer-bound', ({ benchmark, openingBanner, span }, gpuMs) => {
    const metric = maxBy(['h2d', 'd2h'] as const, (copy) => typicalMs(benchmark, copy) ?? 0) ?? 'h2d';
    const ms = typicalMs(benchmark, metric) ?? 0;
    if (ms < gpuMs) return undefined;
    const message = `Copying ${metric === 'h2d' ? 'to' : 'from'} the GPU takes ${formatMs(ms)}, and computing ${formatMs(gpuMs)}`;
    return { severity: 'information', message, span: benchmark.metrics[metric]?.span ?? openingBanner ?? span };
  }),
  unwarned('gpu-time-unstable', ({ benchmark, openingBanner, span }, gpuMs) => {
    const tailMs = benchmark.metrics.gpuCompute?.statistics.p99 ?? 0;
    if (tailMs < gpuMs * UNSTABLE_TAIL_RATIO) return undefined;
    const message = `The GPU time is unstable: the median is ${formatMs(gpuMs)}, and the 99th percentile ${formatMs(tailMs)}`;
    return { severity: 'information', message, span: benchmark.metrics.gpuCompute?.span ?? openingBanner ?? span };
  }),
];
