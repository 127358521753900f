import type { Build, Network } from '../model/engine';
import { addTo, unique } from '../model/collections';
import type { Fusion, Layer, SourceNode } from '../model/layer';
import { findNode, listedLayers, nodeIndexOf } from './engine-facts';
import { foreignNodeEnds, nodeNameOf, partsOf, reformatTarget } from './layer-names';

export interface Origin {
  nodes: SourceNode[];
  /** Whether the nodes were inferred from the order in which they were parsed. */
  inferred: boolean;
}

/** Follows nodes into layers and back, through fusions and renames. It holds for one snapshot of a build. */
export class Lineage {
  private fusionsByName: Map<string, Fusion[]> | undefined;
  private namedNodes: Set<string> | undefined;

  constructor(
    private readonly build: Build,
    private readonly network: Network | undefined,
  ) {}

  /** The names of the nodes that a layer is made of, as far as its own name and metadata tell. */
  namesIn(layer: Layer): readonly string[] {
    if (reformatTarget(layer.name)) return [];
    // A Myelin kernel is named after its first node.
    return layer.nodeNames ?? partsOf(layer.name.replace(/_myl\d+_\d+$/, '')).map(nodeNameOf);
  }

  originOf(layer: Layer): Origin {
    const ends = layer.nodeNames || reformatTarget(layer.name) ? undefined : foreignNodeEnds(layer.name);
    if (ends) return { nodes: this.nodesBetween(ends), inferred: ends[0] !== ends[1] };
    const swallowed = this.fusionsOf(layer).flatMap((fusion) => (fusion.into ? fusion.layers : []));
    const names = unique([...this.namesIn(layer), ...swallowed]);
    return { nodes: names.flatMap((name) => findNode(this.network, name) ?? []), inferred: false };
  }

  /** The layers that a node, or a part of a fused name, ended up in. */
  layersOf(name: string): Layer[] {
    const final = listedLayers(this.build);
    const candidates = final.length > 0 ? final : this.build.layers.filter((layer) => layer.timing);
    const hosts = this.build.fusions.flatMap((fusion) =>
      fusion.into && fusion.layers.includes(name) ? partsOf(fusion.into) : [],
    );
    const holds = (layer: Layer, part: string) =>
      (layer.nodeNames ?? layer.name.includes(part)) && this.namesIn(layer).includes(part);
    const named = candidates.filter((layer) => [name, ...hosts].some((part) => holds(layer, part)));
    if (named.length > 0) return named;
    return candidates.filter(
      (layer) => layer.name.startsWith('{') && this.originOf(layer).nodes.some((node) => node.name === name),
    );
  }

  /** The steps that made the layer, in order. */
  fusionsOf(layer: Layer): Fusion[] {
    const parts = new Set(reformatTarget(layer.name) ? [] : partsOf(layer.name));
    const isWithin = (name: string) => partsOf(name).every((part) => parts.has(part));
    const candidates = unique([...parts].flatMap((part) => this.fusionIndex().get(part) ?? []));
    return candidates
      .filter((fusion) => (fusion.into ? isWithin(fusion.into) : fusion.layers.every(isWithin)))
      .sort((a, b) => a.span.line - b.span.line || a.span.column - b.span.column);
  }

  private fusionIndex(): Map<string, Fusion[]> {
    if (!this.fusionsByName) {
      this.fusionsByName = new Map();
      for (const fusion of this.build.fusions) {
        const name = fusion.into ?? fusion.layers[0] ?? '';
        addTo(this.fusionsByName, /[ (]/.test(name) ? (partsOf(name)[0] ?? name) : name, fusion);
      }
    }
    return this.fusionsByName;
  }

  /** A ForeignNode names only its first and last node. Nodes between them that another layer names are not in it. */
  private nodesBetween([first, last]: [string, string]): SourceNode[] {
    const indexesIn = (end: string) =>
      partsOf(end).flatMap((part) => nodeIndexOf(this.network, nodeNameOf(part)) ?? []);
    const [from, to] = [indexesIn(first)[0], indexesIn(last).at(-1)];
    if (from === undefined || to === undefined) return [];
    this.namedNodes ??= new Set(listedLayers(this.build).flatMap((layer) => this.namesIn(layer)));
    return this.network?.nodes.slice(from, to + 1).filter((node) => !this.namedNodes?.has(node.name)) ?? [];
  }
}
