import { dot, line, pointerX, text } from '@observablehq/plot';
import { maxBy, sum } from '../core/model/collections';
import { formatCount, formatSeconds, formatShare } from '../core/model/units';
import type { Bar, RunReport } from '../core/report/data';
import { Chart } from './chart';
import { reveal } from './host';
import { Bars, Line, Section } from './parts';

const FEWEST_MEMORY_SAMPLES = 3;

export function BuildSection({ run, tuning }: { run: RunReport; tuning: Bar[] }) {
  const hasTimeline = run.phases.length > 1;
  const hasMemory = run.memory.length >= FEWEST_MEMORY_SAMPLES;
  if (!hasTimeline && !hasMemory && tuning.length === 0) return null;
  return (
    <Section title="Where the run's time went">
      {hasTimeline && <Timeline run={run} />}
      {tuning.length > 0 && (
        <>
          <h3>Slowest layers to tune</h3>
          <Bars bars={tuning} />
        </>
      )}
      {hasMemory && <Memory samples={run.memory} />}
    </Section>
  );
}

function Timeline({ run: { phases, silences } }: { run: RunReport }) {
  const total = sum(phases, (phase) => phase.seconds);
  const percent = (seconds: number) => `${(100 * seconds) / total}%`;
  const longest = maxBy(silences, (silence) => silence.seconds);
  return (
    <>
      <div class="bars">
        {phases.map(({ label, start, seconds, span }, index) => (
          <button
            key={index}
            class="bar"
            onClick={() => {
              reveal(span);
            }}
          >
            <span class="clipped">{label}</span>
            <span class="figure">
              {formatSeconds(seconds)} · {formatShare(seconds / total)}
            </span>
            <svg aria-hidden="true">
              <rect x={percent(start)} width={percent(Math.max(seconds, total / 300))} height="100%" />
              {silences
                .filter((silence) => silence.start >= start && silence.start < start + seconds)
                .map((silence) => (
                  <line
                    key={silence.start}
                    class="silence"
                    x1={percent(silence.start)}
                    x2={percent(silence.start + silence.seconds)}
                    y1="50%"
                    y2="50%"
                  />
                ))}
            </svg>
          </button>
        ))}
      </div>
      {longest && (
        <p class="faint">
          Hatched: the log printed nothing. The longest silence, {formatSeconds(longest.seconds)}, follows{' '}
          <Line span={longest.span} />
        </p>
      )}
    </>
  );
}

function Memory({ samples }: { samples: RunReport['memory'] }) {
  const points = samples.map((sample, step) => ({ ...sample, step }));
  const series = [
    { y: 'gpuMib', name: 'GPU', className: 'first' },
    { y: 'cpuMib', name: 'CPU', className: 'second' },
  ];
  const describe = (point: (typeof points)[number]) =>
    `${point.label}: GPU ${formatCount(point.gpuMib)}, CPU ${formatCount(point.cpuMib)} MiB`;
  return (
    <>
      <h3>Memory in use at each report (MiB)</h3>
      <Chart
        label="Memory in use at each report"
        options={() => ({
          y: { grid: true, zero: true, label: null, ticks: 4 },
          marks: [
            ...series.flatMap(({ y, className }) => [
              line(points, { x: 'step', y, className }),
              dot(points, { x: 'step', y, r: 2, fill: 'currentColor', className }),
            ]),
            dot(points, pointerX({ x: 'step', y: 'gpuMib', r: 5 })),
            text(points, pointerX({ px: 'step', frameAnchor: 'top-right', dy: -16, text: describe })),
          ],
        })}
      />
      <p class="legend">
        <span class="first">━ GPU, all processes</span> <span class="second">╍ CPU, this process</span>
      </p>
    </>
  );
}
