import type { TracePoint } from '../../model/benchmark';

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

/** The latency trace, which stays short by averaging neighbours: one log has 20,000 timings. */
export class TraceBuilder {
  private kept: TracePoint[] = [];
  /** The weight at which a point is full. It doubles whenever the trace is thinned. */
  private stride = 1;
  /** Timings that count towards the last point, but were not read. */
  private passedOver = 0;

  get points(): TracePoint[] {
    const { last } = this;
    return last ? this.kept.with(-1, last) : [];
  }

  private get last(): TracePoint | undefined {
    const last = this.kept[this.kept.length - 1];
    return last && this.passedOver > 0 ? { ...last, weight: last.weight + this.passedOver } : last;
  }

  add(point: TracePoint): void {
    const { kept, last } = this;
    if (last) kept[kept.length - 1] = last;
    this.passedOver = 0;
    if (last && last.weight < this.stride) {
      kept[kept.length - 1] = absorb(last, point);
      return;
    }
    if (kept.length === MOST_POINTS) {
      this.kept = kept.flatMap((first, index) => (index % 2 ? [] : absorb(first, kept[index + 1] ?? first)));
      this.stride *= 2;
    }
    this.kept.push(point);
  }

  /** Counts the next timing without reading it, if the point that it belongs to has its samples already. */
  passOver(): boolean {
    const weight = (this.kept.at(-1)?.weight ?? 0) + this.passedOver;
    if (weight < SAMPLES_PER_POINT || weight >= this.stride) return false;
    this.passedOver++;
    return true;
  }
}
