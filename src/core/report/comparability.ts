import type { Run } from '../model/run';
import { deviceName, optionValue } from '../derived/run-facts';
import { formatMs } from '../model/units';
import { isAtLeast } from '../model/version';

/** Reasons to distrust a difference between two runs. */
export function comparabilityWarnings(before: Run, after: Run): string[] {
  const differs = (what: string, valueOf: (run: Run) => string | undefined) => {
    const [a, b] = [valueOf(before), valueOf(after)];
    return a && b && a !== b && `The runs have different ${what}: ${a} and ${b}.`;
  };
  const isEleven = (run: Run) => run.frontEnd === 'trtexec' && isAtLeast(run.version ?? '0', '11');
  return [
    differs('GPUs', deviceName),
    differs('input shapes', (run) => run.inputs.map(({ value }) => value).join(', ')) ||
      differs('input shapes', (run) => /--shapes=(\S+)/.exec(run.command ?? '')?.[1]),
    differs(
      'batch sizes',
      (run) => /^\d+$/.exec(optionValue(run, 'Batch') ?? '')?.[0] ?? /--batch=(\d+)/.exec(run.command ?? '')?.[1],
    ),
    isEleven(before) !== isEleven(after) &&
      'Only one run is TensorRT 11, whose trtexec by default uses CUDA graphs and spin-waiting and copies no data. Latency and throughput differ for that reason alone.',
    withinSpread(before, after),
  ].filter((warning) => typeof warning === 'string' && warning !== '') as string[];
}

/** A run's spread is the distance from its median to the lowest percentile that it prints. */
function withinSpread(before: Run, after: Run): string | undefined {
  const [a, b] = [before, after].map((run) => {
    const { median, p90, p95, p99 } = run.benchmark.metrics.gpuCompute?.statistics ?? {};
    const tail = p90 ?? p95 ?? p99;
    return median === undefined || tail === undefined ? undefined : { median, spread: tail - median };
  });
  if (!a || !b) return undefined;
  const [difference, spread] = [Math.abs(a.median - b.median), Math.max(a.spread, b.spread)];
  if (difference === 0 || difference > spread) return undefined;
  return `The difference of ${formatMs(difference)} is within the runs' own spread of ${formatMs(spread)}, so it may be noise.`;
}
