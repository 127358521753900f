import type { Span } from './span';

/** Milliseconds by statistic: `min`, `max`, `mean`, `median`, and percentiles such as `p99`. */
export type Statistics = Partial<Record<string, number>>;

export type Metric = 'latency' | 'endToEnd' | 'enqueue' | 'h2d' | 'gpuCompute' | 'd2h';

export interface TracePoint {
  span?: Span;
  gpuMs: number;
  hostMs: number;
  /** How many of the log's averages this point stands for. */
  weight: number;
}

export interface Benchmark {
  throughput?: { span: Span; qps: number };
  metrics: Partial<Record<Metric, { span?: Span; statistics: Statistics }>>;
  trace: TracePoint[];
  /** The weight at which a trace point is full. It doubles whenever the trace is thinned. */
  traceStride: number;
}

export const METRIC_NAMES: Record<Metric, string> = {
  latency: 'Latency',
  gpuCompute: 'GPU compute',
  enqueue: 'Enqueue',
  h2d: 'Copy to GPU',
  d2h: 'Copy from GPU',
  endToEnd: 'End to end',
};

/** The median, or the mean where that is all that the log gives. */
export function typical(statistics: Statistics | null | undefined): number | undefined {
  return statistics?.median ?? statistics?.mean;
}

export function typicalMs(benchmark: Benchmark, metric: Metric): number | undefined {
  return typical(benchmark.metrics[metric]?.statistics);
}
