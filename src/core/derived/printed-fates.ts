import { addTo, unique } from '../model/collections';
import type { Build, Network } from '../model/engine';
import type { Layer, SourceNode } from '../model/layer';
import { findNode, listedLayers } from './engine-facts';
import type { Fate, Fates } from './fate';
import { graphOf, isConstant } from './node-graph';
import { isMyelinKernel, namedOwner } from './part-owners';
import type { PartTrails, Trail } from './part-trails';

/** The fates that the log spells out: in the names of layers, in their metadata and in the optimiser's steps. */
export function printedFates(network: Network, layers: readonly Layer[], trails: PartTrails): Fates {
  const found = new Map<SourceNode, Trail[]>();
  const hasConstants = network.nodes.some(isConstant);
  const constantOf = (part: string) => {
    const writer = hasConstants ? graphOf(network).writerOf(part) : undefined;
    return writer && isConstant(writer) ? writer : undefined;
  };

  for (const part of trails.parts) {
    const owner = namedOwner(network, part);
    const node = owner && !owner.isHelper ? owner.node : constantOf(part);
    const trail = node && trails.trailOf(part);
    if (node && trail) addTo(found, node, trail);
  }
  for (const layer of layers) {
    for (const name of layer.nodeNames ?? []) {
      const node = findNode(network, name);
      if (node) addTo(found, node, { layers: [layer] });
    }
  }

  const places = new Map(layers.map((layer, index) => [layer, index]));
  const fates: Fates = new Map();
  for (const [node, own] of found) fates.set(node, joinTrails(own, places));
  return fates;
}

/** Where the engine is listed by Myelin's kernels, a node that needs no kernel is only in its ForeignNode's metadata. */
export function addKernellessFates(fates: Fates, network: Network, build: Build): void {
  if (!listedLayers(build).some(isMyelinKernel)) return;
  for (const layer of build.layers) {
    for (const name of layer.nodeNames ?? []) {
      const node = findNode(network, name);
      if (node && !fates.has(node)) fates.set(node, { layers: [layer] });
    }
  }
}

/** A node may have been several layers. That one of them was removed matters only if none is left. */
function joinTrails(trails: Trail[], places: Map<Layer, number>): Fate {
  const [first] = trails;
  if (first && trails.length === 1) return first;
  const kept = trails.filter(({ layers }) => layers.length > 0);
  return {
    layers: unique(kept.flatMap(({ layers }) => layers)).sort((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0)),
    rewrite: (kept.find(({ rewrite }) => rewrite) ?? (kept.length > 0 ? undefined : first))?.rewrite,
  };
}
