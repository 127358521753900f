import { useState } from 'preact/hooks';
import { itemAt, maxBy } from '../core/model/collections';
import { joinWithDots } from '../core/model/text';
import { formatMs, formatShare } from '../core/model/units';
import type { EngineReport, LayerRow } from '../core/report/data';
import { reveal } from './host';
import { Neighbourhood } from './neighbourhood';
import { Bars, Facts, Line, Section } from './parts';
import { VirtualTable, type Column } from './virtual-table';

const COLUMNS: Column<LayerRow>[] = [
  { title: 'Layer', value: (row) => row.name, show: (row) => row.label, width: 'minmax(8em, 3fr)' },
  { title: 'Type', value: (row) => row.type, width: 'minmax(5.5em, 1.3fr)' },
  { title: 'Precision', value: (row) => row.precision, width: '5.6em' },
  {
    title: 'Device',
    value: (row) => (row.device === 'DLA' ? 'DLA' : undefined),
    show: (row) => row.device,
    width: '4.4em',
  },
  { title: 'ms', value: (row) => row.ms, show: (row) => row.ms?.toFixed(4), width: '5em', isNumber: true },
  {
    title: 'Share',
    value: (row) => row.share,
    show: (row) => row.share !== undefined && formatShare(row.share),
    width: '4.2em',
    isNumber: true,
  },
  { title: 'Line', value: (row) => row.span.line + 1, isNumber: true },
];

/** The profile's breakdowns, the table and the selected layer, which share that selection. */
export function LayersSection({ engine: { layers, layerTimes } }: { engine: EngineReport }) {
  const [picked, setPicked] = useState<number>();
  const [breakdown, setBreakdown] = useState('Layer');
  const fallback = maxBy(layers, (row) => row.ms ?? row.tactics[0]?.value ?? 0);
  const selected = itemAt(layers, picked) ?? fallback;
  if (!selected) return null;
  const bars = layerTimes?.breakdowns.find(({ label }) => label === breakdown)?.bars;
  return (
    <>
      {layerTimes && (
        <Section title="Where inference time goes">
          <p>
            The layers take {formatMs(layerTimes.totalMs)} in all, and reformats {formatShare(layerTimes.reformatShare)}{' '}
            of that.
          </p>
          {layerTimes.breakdowns.length > 1 && (
            <div class="toolbar" role="group" aria-label="Break down by">
              {layerTimes.breakdowns.map(({ label }) => (
                <button
                  key={label}
                  class="action"
                  aria-pressed={label === breakdown}
                  onClick={() => {
                    setBreakdown(label);
                  }}
                >
                  By {label.toLowerCase()}
                </button>
              ))}
            </div>
          )}
          <Bars
            bars={bars ?? []}
            onPick={(bar) => {
              setPicked(bar.layer);
            }}
          />
        </Section>
      )}
      <Section title="Layers">
        <VirtualTable
          label="layers"
          rows={layers}
          columns={COLUMNS}
          selected={selected}
          onSelect={(row) => {
            setPicked(layers.indexOf(row));
          }}
          onOpen={(row) => {
            reveal(row.span);
          }}
        />
        <LayerDetail layers={layers} layer={selected} onSelect={setPicked} />
      </Section>
    </>
  );
}

function LayerDetail({
  layers,
  layer,
  onSelect,
}: {
  layers: LayerRow[];
  layer: LayerRow;
  onSelect: (index: number) => void;
}) {
  const { label, type, precision, device, ms, span, facts, tactics, fusions } = layer;
  return (
    <div class="card" role="region" aria-label="Selected layer">
      <p class="name">{label}</p>
      <p class="faint">
        {joinWithDots(type, precision, device, ms !== undefined && formatMs(ms))} <Line span={span} />
      </p>
      {facts.length > 0 && <Facts facts={facts} />}
      {tactics.length > 0 && (
        <>
          <h3>Fastest tactic of each runner and format</h3>
          <Bars bars={tactics} />
        </>
      )}
      {fusions.length > 0 && (
        <>
          <h3>Fusion history</h3>
          <Facts facts={fusions} />
        </>
      )}
      <Neighbourhood layers={layers} centre={layers.indexOf(layer)} onSelect={onSelect} />
    </div>
  );
}
