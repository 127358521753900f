import type { Benchmark, TracePoint } from '../model/benchmark';

const MOST_POINTS = 400;
const SAMPLES_PER_POINT = 4;

function absorb(point: TracePoint, other: TracePoint): TracePoint {
  const share = other.weight / (point.weight + other.weight);
  return {
    span: point.span,
    gpuMs: point.gpuMs + (other.gpuMs - point.gpuMs) * share,
    hostMs: point.hostMs + (other.hostMs - point.hostMs) * share,
    weight: point.weight + other.weight,
  };
}

/** Adds a timing to the trace, which stays short by averaging neighbours: one log has 20,000 of them. */
export function addTracePoint(benchmark: Benchmark, point: TracePoint): void {
  const { trace } = benchmark;
  const last = trace.at(-1);
  if (last && last.weight < benchmark.traceStride) {
    trace[trace.length - 1] = absorb(last, point);
    return;
  }
  if (trace.length === MOST_POINTS) {
    benchmark.trace = trace.flatMap((first, index) => (index % 2 ? [] : absorb(first, trace[index + 1] ?? first)));
    benchmark.traceStride *= 2;
  }
  benchmark.trace.push(point);
}

/** Counts the next timing without reading it, if the point that it belongs to has its samples already. */
export function passOverTiming({ trace, traceStride }: Benchmark): boolean {
  const last = trace[trace.length - 1];
  if (!last || last.weight < SAMPLES_PER_POINT || last.weight >= traceStride) return false;
  last.weight++;
  return true;
}
