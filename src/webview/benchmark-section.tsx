import { dot, line, pointerX, text } from '@observablehq/plot';
import { typical } from '../core/model/benchmark';
import { unique } from '../core/model/collections';
import { formatMs, rounded } from '../core/model/units';
import type { RunReport } from '../core/report/data';
import { Chart } from './chart';
import { Bars, Line, Section } from './parts';

const FEWEST_TRACE_POINTS = 3;

const rankOf = (statistic: string) =>
  ({ min: -2, median: -1, mean: 0, max: 101 })[statistic] ?? Number(statistic.slice(1));

export function BenchmarkSection({ run: { metrics, trace } }: { run: RunReport }) {
  if (metrics.length === 0) return null;
  const statistics = unique(metrics.flatMap((metric) => Object.keys(metric.statistics))).sort(
    (a, b) => rankOf(a) - rankOf(b),
  );
  const bars = metrics.flatMap(({ metric, label, statistics: values, span }) => {
    const value = typical(values);
    return value && metric !== 'endToEnd' ? { label, value, text: formatMs(value), span } : [];
  });
  return (
    <Section title="Benchmark">
      <Bars bars={bars} />
      <div class="scrolls">
        <table>
          <thead>
            <tr>
              <th>ms</th>
              {statistics.map((name) => (
                <th key={name} class="number">
                  {name}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {metrics.map(({ label, statistics: values, span }) => (
              <tr key={label}>
                <th>{label}</th>
                {statistics.map((name) => (
                  <td key={name} class="number">
                    {values[name] === undefined ? '' : rounded(values[name])}
                  </td>
                ))}
                <td>
                  <Line span={span} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {trace.length >= FEWEST_TRACE_POINTS && <Trace trace={trace} />}
    </Section>
  );
}

function Trace({ trace }: { trace: RunReport['trace'] }) {
  const points = trace.map((point, step) => ({ ...point, step }));
  const describe = ({ gpuMs, hostMs }: (typeof points)[number]) =>
    `GPU ${formatMs(gpuMs)}, latency ${formatMs(hostMs)}`;
  return (
    <>
      <h3>From the first inference to the last (ms)</h3>
      <Chart
        label="GPU time and latency over the benchmark"
        options={() => ({
          y: { grid: true, label: null, ticks: 4, nice: true },
          marks: [
            line(points, { x: 'step', y: 'gpuMs', className: 'first' }),
            line(points, { x: 'step', y: 'hostMs', className: 'second' }),
            dot(points, pointerX({ x: 'step', y: 'gpuMs', r: 4 })),
            text(points, pointerX({ px: 'step', frameAnchor: 'top-right', dy: -16, text: describe })),
          ],
        })}
      />
      <p class="legend">
        <span class="first">━ GPU time</span> <span class="second">╍ Latency</span>
      </p>
    </>
  );
}
