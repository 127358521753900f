import type { Metric, Statistics } from '../model/benchmark';
import { sum } from '../model/collections';
import type { Reader } from './reader';
import { addTracePoint, passOverTiming } from './trace';

const SUMMARY_METRICS = new Map<string, Metric>([
  ['Latency', 'latency'],
  ['End-to-End Host Latency', 'endToEnd'],
  ['Enqueue Time', 'enqueue'],
  ['H2D Latency', 'h2d'],
  ['GPU Compute Time', 'gpuCompute'],
  ['D2H Latency', 'd2h'],
]);

/** TensorRT 7 prints a heading, and then one statistic to a line. */
const BLOCK_METRICS = new Map<string, Metric>([
  ['Host Latency', 'latency'],
  ['Host latency', 'latency'],
  ['Enqueue Time', 'enqueue'],
  ['GPU Compute', 'gpuCompute'],
]);

function readStatistics(text: string): Statistics {
  const entries = text.matchAll(/\b(?:(min|max|mean|median)|percentile\(([\d.]{1,8})%\)) = (\d[\d.e+-]{0,30}) ms/g);
  return Object.fromEntries([...entries].map(([, name, percent = '', ms]) => [name ?? `p${percent}`, Number(ms)]));
}

export const benchmarkReaders: Reader[] = [
  {
    starts: 'Average on ',
    phase: 'benchmark',
    read(reading) {
      const { benchmark } = reading.run;
      if (passOverTiming(benchmark)) return;
      const [, gpu, host] = /GPU latency: (\d\S*) ms - Host latency: (\d\S*) ms/.exec(reading.record.text) ?? [];
      if (gpu) addTracePoint(benchmark, { span: reading.span(), gpuMs: Number(gpu), hostMs: Number(host), weight: 1 });
    },
  },
  {
    // trtexec 5 prints these averages and no summary.
    starts: 'Average over ',
    pattern: /^Average over \d+ runs is (\d\S*) ms \(host walltime is (\d\S*) ms/,
    phase: 'benchmark',
    read(reading, gpu, host) {
      const { benchmark } = reading.run;
      const span = reading.span();
      addTracePoint(benchmark, { span, gpuMs: Number(gpu), hostMs: Number(host), weight: 1 });
      const mean = (key: 'gpuMs' | 'hostMs') =>
        sum(benchmark.trace, (point) => point[key] * point.weight) / sum(benchmark.trace, (point) => point.weight);
      benchmark.metrics.gpuCompute = { span, statistics: { mean: mean('gpuMs') } };
      benchmark.metrics.latency = { span, statistics: { mean: mean('hostMs') } };
    },
  },
  {
    starts: ['Starting inference', 'Warmup completed ', '=== Trace details ===', '=== Performance summary ==='],
    phase: 'benchmark',
    trtexec: true,
  },
  {
    starts: ['Created input binding for ', 'Input binding for '],
    pattern: /binding for (.+) with dimensions (\S+)/,
    read(reading, name, shape) {
      reading.run.inputs.push({ name: reading.intern(name), value: reading.intern(shape), span: reading.span() });
    },
  },
  {
    starts: ['Throughput: ', 'throughput: '],
    pattern: /^\w+: (\d\S*) qps/,
    phase: 'benchmark',
    read(reading, qps) {
      // With an explicit batch, trtexec 7 prints a throughput of 0.
      if (Number(qps) > 0) reading.run.benchmark.throughput = { span: reading.span(), qps: Number(qps) };
      reading.succeed();
    },
  },
  {
    starts: [...SUMMARY_METRICS.keys()],
    pattern: /^([\w -]+): (min = .*)/,
    phase: 'benchmark',
    read(reading, name, statistics) {
      const metric = SUMMARY_METRICS.get(name);
      if (metric)
        reading.run.benchmark.metrics[metric] = { span: reading.span(), statistics: readStatistics(statistics) };
    },
  },
  {
    starts: [...BLOCK_METRICS.keys()],
    pattern: /^(\w+ \w+)$/,
    phase: 'benchmark',
    read(reading, name) {
      const metric = BLOCK_METRICS.get(name);
      if (!metric) return;
      reading.run.benchmark.metrics[metric] = { span: reading.span(), statistics: {} };
      reading.cursor.metric = metric;
      reading.cursor.table = 'metric-block';
    },
  },
  {
    within: 'metric-block',
    pattern: /^(min|max|mean|median|percentile): (\d\S*) ms(?: at ([\d.]+)%)?/,
    read({ run, cursor }, name, ms, percent) {
      const statistics = cursor.metric && run.benchmark.metrics[cursor.metric]?.statistics;
      if (statistics) statistics[percent ? `p${percent}` : name] = Number(ms);
    },
  },
];
