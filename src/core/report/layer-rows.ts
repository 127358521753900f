import { describeTensor, nodeRows } from '../features/layer-story';
import { homeOf } from '../features/navigation';
import type { Scope } from '../features/scope';
import { engineLayers } from '../derived/engine-facts';
import { sum, unique } from '../model/collections';
import type { Layer } from '../model/layer';
import {
  deviceOf,
  isReformat,
  kernelOf,
  precisionOf,
  precisionOfFormat,
  typeOf,
  shortTacticId,
} from '../derived/layer-facts';
import { displayName } from '../derived/layer-names';
import { inLogOrder } from '../model/span';
import { joinWithDots, listed, shorten } from '../model/text';
import { formatMs } from '../model/units';
import type { Bar, Fact, LayerRow } from './data';

const MOST_TACTICS = 10;
const MOST_NODES = 8;

export function layerRows(scope: Scope): LayerRow[] {
  const layers = engineLayers(scope.engine);
  const totalMs = sum(layers, (layer) => layer.profile?.totalMs);
  const writers = new Map<string, number>();
  return layers.map((layer, index) => {
    const producers = unique((layer.compiled?.inputs ?? []).flatMap(({ name }) => writers.get(name) ?? []));
    for (const { name } of layer.compiled?.outputs ?? []) writers.set(name, index);
    return {
      name: layer.name,
      label: displayName(layer.name, 120),
      type: typeOf(layer),
      precision: precisionOf(layer),
      device: deviceOf(layer),
      tactic: kernelOf(layer) ?? layer.compiled?.tactic,
      ms: layer.profile?.averageMs,
      share: layer.profile && totalMs > 0 ? layer.profile.totalMs / totalMs : undefined,
      isReformat: isReformat(layer),
      span: layer.profile?.span ?? homeOf(layer),
      producers,
      facts: factsOf(scope, layer),
      tactics: tacticBars(layer),
      fusions: (scope.lineage?.fusionsOf(layer) ?? []).map(({ pass, layers: parts, span }) => ({
        label: pass,
        value: listed(parts.map((part) => displayName(part, 50))),
        span,
      })),
    };
  });
}

function factsOf({ lineage }: Scope, layer: Layer): Fact[] {
  const { inputs = [], outputs = [], span } = layer.compiled ?? {};
  const { nodes = [], inferred = false } = lineage?.originOf(layer) ?? {};
  const nodeFacts = nodes
    .toSorted(inLogOrder)
    .slice(0, MOST_NODES)
    .flatMap((node) => nodeRows(node, true));
  const more = nodes.length - MOST_NODES;
  return [
    { label: 'Kernel', value: kernelOf(layer) ?? '', span },
    { label: 'Inputs', value: listed(inputs.map(describeTensor), inputs.length, 6), span },
    { label: 'Outputs', value: listed(outputs.map(describeTensor), outputs.length, 6), span },
    ...nodeFacts.map((row) => ({ label: inferred ? 'Likely holds' : row.label, value: row.text, span: row.span })),
    { label: 'And', value: more > 0 ? `${more} more nodes` : '' },
  ].filter((fact) => fact.value);
}

/** The fastest tactic of each runner in each format. */
function tacticBars({ trials, compiled }: Layer): Bar[] {
  const bars = trials.flatMap(({ attempts, format }, index) =>
    attempts.flatMap(({ fastest, runner, span }): Bar[] => {
      if (!fastest) return [];
      const precision = precisionOfFormat(format);
      const isFinal =
        fastest.id === compiled?.tactic && runner === compiled.type && precision === compiled.inputs[0]?.precision;
      const label = joinWithDots(
        `format ${index + 1}`,
        precision,
        runner,
        shorten(fastest.kernel ?? shortTacticId(fastest.id), 60),
      );
      return [
        {
          label,
          value: fastest.ms,
          text: joinWithDots(formatMs(fastest.ms), isFinal && 'final tactic'),
          span,
          marked: isFinal,
        },
      ];
    }),
  );
  return bars.sort((a, b) => a.value - b.value).filter((bar, index) => index < MOST_TACTICS || bar.marked);
}
