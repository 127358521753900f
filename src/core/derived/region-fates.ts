import { groupBy } from '../model/collections';
import type { Network } from '../model/engine';
import type { Layer, SourceNode } from '../model/layer';
import { nodeIndexOf } from './engine-facts';
import type { Fate, Fates } from './fate';
import { foreignNodeEnds, reformatTarget } from './layer-names';
import { graphOf, isConstant } from './node-graph';
import { tensorNamesOf } from './node-tensors';
import { isMyelinKernel, namedOwner, ownerOf, partNames } from './part-owners';

/** One ForeignNode, or the same one in several optimisation profiles. */
interface Region {
  readonly fate: Fate;
  readonly layer: Layer;
  /** The nodes at its ends. A constant stands for its first user, since constants may be parsed long before. */
  readonly first: SourceNode | undefined;
  readonly last: SourceNode | undefined;
  /** Whether its name begins with a constant, which says little of where it begins. */
  readonly isOpen: boolean;
}

/**
 * Gives the nodes that have no fate yet to the ForeignNodes that likely hold them. The tensors of the engine table
 * bound a region exactly. The order of parsing is a weaker sign, since regions interleave.
 */
export function addRegionFates(fates: Fates, network: Network, layers: readonly Layer[]): void {
  const foreign = layers.filter(({ name }) => !reformatTarget(name) && foreignNodeEnds(name));
  if (foreign.length === 0) return;
  const regions = [...groupBy(foreign, ({ name }) => name.slice(0, name.lastIndexOf('}'))).values()].flatMap((group) =>
    regionOf(network, group),
  );
  const walker = new Walker(fates, network, layers);
  const hasTensors = ({ layer }: Region) => (layer.compiled?.outputs.length ?? 0) > 0;
  for (const region of regions.filter(hasTensors)) walker.claim(region, walker.writersOf(region.layer));

  const unlisted = regions.filter((region) => !region.layer.nodeNames && !hasTensors(region));
  const members = claimRanges(fates, network, unlisted);
  for (const region of unlisted) if (region.isOpen) walker.claim(region, members.get(region) ?? []);

  // No tensor and no range leads into the branches of an If, but a region that is the only layer holds them all.
  const [only] = layers.length === 1 ? unlisted : [];
  if (only) for (const node of network.nodes) if (!fates.has(node) && !isConstant(node)) fates.set(node, only.fate);
  followHosts(fates, network);
}

/** A node that was folded into another goes with it, though that one's name is in no layer's. */
function followHosts(fates: Fates, network: Network): void {
  for (const [node, { layers, rewrite }] of fates) {
    if (layers.length > 0 || rewrite?.other === undefined) continue;
    const hosts = partNames(rewrite.other).flatMap((part) => namedOwner(network, part)?.node ?? []);
    const fate = hosts.map((host) => fates.get(host)).find((host) => host?.inference === 'region');
    if (fate) fates.set(node, { ...fate, rewrite });
  }
}

function regionOf(network: Network, layers: Layer[]): Region[] {
  const [layer] = layers;
  const ends = layer && foreignNodeEnds(layer.name);
  if (!layer || !ends) return [];
  const [starts = [], finishes = []] = ends.map((end) =>
    partNames(end).flatMap((part) => ownerOf(network, part) ?? []),
  );
  const working = (node: SourceNode | undefined) =>
    node && isConstant(node) ? graphOf(network).usersOf(node)[0] : node;
  const isOpen = starts.every(({ node, isHelper }) => isHelper || isConstant(node));
  const [first, last] = [working(starts[0]?.node), working(finishes.at(-1)?.node)];
  return [{ fate: { layers, inference: 'region' }, layer, first, last, isOpen }];
}

/** Walks from a region's results back to its inputs. */
class Walker {
  /** The tensors that pass between layers, none of which is inside a region. */
  private readonly borders: Set<string>;
  private readonly reformats: Map<string | undefined, Layer[]>;
  private readonly passed = new Set<SourceNode>();

  constructor(
    private readonly fates: Fates,
    private readonly network: Network,
    layers: readonly Layer[],
  ) {
    // Myelin's kernels, where they are listed too, pass tensors within their region.
    const outer = layers.filter((layer) => !isMyelinKernel(layer));
    this.borders = new Set(outer.flatMap(({ compiled }) => tensorNamesOf(compiled?.outputs ?? [])));
    const afterLayers = layers.filter(({ name }) =>
      /^Reformatting CopyNode for Output| output reformatter \d+$/.test(name),
    );
    this.reformats = groupBy(afterLayers, ({ name }) => reformatTarget(name));
  }

  /** The nodes that write a layer's outputs. One that is reformatted has its name only after that. */
  writersOf(layer: Layer): SourceNode[] {
    return [layer, ...(this.reformats.get(layer.name) ?? [])]
      .flatMap(({ compiled }) => tensorNamesOf(compiled?.outputs ?? []))
      .flatMap((tensor) => graphOf(this.network).writerOf(tensor) ?? []);
  }

  claim({ fate, layer, first, last }: Region, results: readonly SourceNode[]): void {
    const graph = graphOf(this.network);
    const seen = new Set([...results, ...[first, last].filter((node) => node !== undefined)]);
    for (const node of seen) {
      const known = this.fates.get(node);
      // A shuffle that was erased leaves its neighbours joined.
      const isInside = !known || known.layers.length === 0 || known.layers.includes(layer);
      if (!isInside || isConstant(node) || this.passed.has(node)) continue;
      this.passed.add(node);
      if (!known) this.fates.set(node, fate);
      for (const tensor of tensorNamesOf(node.inputs)) {
        const writer = this.borders.has(tensor) ? undefined : graph.writerOf(tensor);
        if (writer) seen.add(writer);
      }
    }
  }
}

/** Gives each node to the one region whose ends were parsed around it. Where ranges overlap, nothing can be told. */
function claimRanges(fates: Fates, network: Network, regions: Region[]): Map<Region, SourceNode[]> {
  const indexOf = (node: SourceNode | undefined) => node && nodeIndexOf(network, node.name);
  const ranges = regions
    .map((region) => ({ region, from: indexOf(region.first) ?? Infinity, to: indexOf(region.last) ?? -1 }))
    .filter(({ from, to }) => from <= to);
  const [opening, closing] = [groupBy(ranges, ({ from }) => from), groupBy(ranges, ({ to }) => to)];
  const members = new Map(regions.map((region): [Region, SourceNode[]] => [region, []]));
  const open = new Set<Region>();
  network.nodes.forEach((node, index) => {
    for (const { region } of opening.get(index) ?? []) open.add(region);
    const [region] = open.size === 1 ? open : [];
    if (region && !fates.has(node) && !isConstant(node)) {
      fates.set(node, region.fate);
      members.get(region)?.push(node);
    }
    for (const { region } of closing.get(index) ?? []) open.delete(region);
  });
  return members;
}
