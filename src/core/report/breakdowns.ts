import { groupBy, maxBy, sum } from '../model/collections';
import { modulePath } from '../derived/layer-names';
import { joinWithDots } from '../model/text';
import { formatMs, formatShare, plural } from '../model/units';
import type { Bar, LayerRow, EngineReport } from './data';

const MOST_BARS = 12;

interface Timed {
  row: LayerRow;
  index: number;
  ms: number;
}

/** Where the inference time goes. The bars of each breakdown add up to the total. */
export function layerTimesOf(layers: LayerRow[], printedTotalMs: number | undefined): EngineReport['layerTimes'] {
  const rowsMs = sum(layers, (row) => row.ms);
  if (!layers.some((row) => row.ms !== undefined)) return undefined;
  // Averages are printed to four decimals, so on a small network the shares are more exact than their sum.
  const totalMs = printedTotalMs ?? rowsMs;
  const timed = layers.flatMap((row, index) =>
    row.ms === undefined ? [] : { row, index, ms: (row.share ?? 0) * totalMs },
  );

  const depth = moduleDepth(timed);
  const keys: [string, (item: Timed) => string | undefined][] = [
    ['Type', ({ row }) => (row.isReformat ? 'Reformat' : row.type)],
    ['Precision', ({ row }) => row.precision],
    ['Module', ({ row }) => modulePath(row.name).slice(0, depth).join('/') || undefined],
  ];
  const grouped = keys.flatMap(([label, keyOf]) => {
    const groups = groupBy(timed, keyOf);
    const knownMs = totalMs - sum(groups.get(undefined) ?? [], (item) => item.ms);
    return knownMs < totalMs / 2
      ? []
      : {
          label,
          bars: barsOf(
            [...groups].map(([key, items]) => [key ?? 'Not known', items]),
            totalMs,
          ),
        };
  });
  return {
    totalMs,
    reformatShare: sum(timed, ({ row }) => (row.isReformat ? row.share : 0)),
    breakdowns: [
      {
        label: 'Layer',
        bars: barsOf(
          timed.map((item) => [item.row.label, [item]]),
          totalMs,
        ),
      },
      ...grouped,
    ],
  };
}

/** The shallowest depth that tells several modules apart. */
function moduleDepth(timed: Timed[]): number {
  const paths = timed.map(({ row }) => modulePath(row.name)).filter((path) => path.length > 0);
  return [1, 2, 3].find((depth) => new Set(paths.map((path) => path.slice(0, depth).join('/'))).size >= 4) ?? 3;
}

function barsOf(groups: [string, Timed[]][], totalMs: number): Bar[] {
  const msOf = (items: Timed[]) => sum(items, (item) => item.ms);
  const sorted = groups.toSorted((a, b) => msOf(b[1]) - msOf(a[1]));
  const rest = sorted.length > MOST_BARS + 1 ? sorted.splice(MOST_BARS) : [];
  if (rest.length > 0) sorted.push(['All others', rest.flatMap(([, items]) => items)]);
  return sorted.map(([label, items], index) => {
    const [value, slowest] = [msOf(items), maxBy(items, (item) => item.ms)];
    const shownMs = items.length === 1 ? (slowest?.row.ms ?? value) : value;
    const text = joinWithDots(
      formatMs(shownMs),
      formatShare(value / (totalMs || 1)),
      items.length > 1 && plural(items.length, 'layer'),
    );
    return {
      label,
      value,
      text,
      span: slowest?.row.span,
      layer: slowest?.index,
      isRest: rest.length > 0 && index === MOST_BARS,
      marked: items.every(({ row }) => row.isReformat),
    };
  });
}
