import { graphlib, layout } from '@dagrejs/dagre';
import { useMemo } from 'preact/hooks';
import { addTo } from '../core/model/collections';
import { joinWithDots, shorten } from '../core/model/text';
import { formatMs } from '../core/model/units';
import type { LayerRow } from '../core/report/data';

/** The layout overflows its stack on a whole engine, and nobody could read one. */
const MOST_NODES = 14;
const REACH = 2;
const [WIDTH, HEIGHT] = [200, 40];

interface Point {
  x: number;
  y: number;
}

function neighboursOf(layers: LayerRow[], centre: number): number[] {
  const readers = new Map<number, number[]>();
  layers.forEach(({ producers }, index) => {
    for (const source of producers) addTo(readers, source, index);
  });
  const found = new Set([centre]);
  let [before, after] = [[centre], [centre]];
  for (let step = 0; step < REACH; step++) {
    before = before.flatMap((index) => layers[index]?.producers ?? []).slice(0, 3);
    after = after.flatMap((index) => readers.get(index) ?? []).slice(0, 3);
    for (const index of [...before, ...after]) found.add(index);
  }
  return [...found].slice(0, MOST_NODES);
}

function arrange(layers: LayerRow[], centre: number) {
  const indexes = neighboursOf(layers, centre);
  const graph = new graphlib.Graph()
    .setGraph({ nodesep: 12, ranksep: 22, marginx: 4, marginy: 4 })
    .setDefaultEdgeLabel(() => ({}));
  for (const index of indexes) graph.setNode(String(index), { width: WIDTH, height: HEIGHT });
  for (const index of indexes) {
    for (const source of layers[index]?.producers ?? [])
      if (indexes.includes(source)) graph.setEdge(String(source), String(index));
  }
  layout(graph);
  return {
    size: graph.graph() as { width: number; height: number },
    nodes: indexes.map((index) => ({ index, ...(graph.node(String(index)) as Point) })),
    edges: graph.edges().map((edge) => (graph.edge(edge) as { points: Point[] }).points),
  };
}

/** The layers that feed a layer and that it feeds. */
export function Neighbourhood({
  layers,
  centre,
  onSelect,
}: {
  layers: LayerRow[];
  centre: number;
  onSelect: (index: number) => void;
}) {
  const { size, nodes, edges } = useMemo(() => arrange(layers, centre), [layers, centre]);
  if (nodes.length < 2) return null;
  return (
    <>
      <h3>Neighbours</h3>
      <svg
        class="graph"
        role="group"
        aria-label="Neighbouring layers"
        viewBox={`0 0 ${size.width} ${size.height}`}
        width={size.width}
      >
        <marker id="arrow" viewBox="0 0 6 6" refX="6" refY="3" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0 6 3 0 6z" />
        </marker>
        {edges.map((points, index) => (
          <polyline key={index} points={points.map(({ x, y }) => `${x},${y}`).join(' ')} marker-end="url(#arrow)" />
        ))}
        {nodes.map(({ index, x, y }) => {
          const { label, precision, isReformat, device, type, ms } = layers[index] as LayerRow;
          const classes = [
            'node',
            precision?.toLowerCase(),
            isReformat && 'reformat',
            device === 'DLA' && 'dla',
            index === centre && 'centre',
          ];
          const kind = isReformat ? 'Reformat' : device === 'DLA' ? 'DLA partition' : shorten(type ?? '', 15);
          return (
            <g
              key={index}
              class={classes.filter(Boolean).join(' ')}
              transform={`translate(${x} ${y})`}
              role="button"
              tabindex={0}
              onClick={() => {
                onSelect(index);
              }}
              onKeyDown={({ key }) => {
                if (key === 'Enter') onSelect(index);
              }}
            >
              <title>{label}</title>
              <rect x={-WIDTH / 2} y={-HEIGHT / 2} width={WIDTH} height={HEIGHT} rx={device === 'DLA' ? 16 : 4} />
              <text y="-3">{shorten(label, 29)}</text>
              <text y="12" class="faint">
                {joinWithDots(precision, kind, ms !== undefined && formatMs(ms))}
              </text>
            </g>
          );
        })}
      </svg>
    </>
  );
}
