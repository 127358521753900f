import type { Fusion, Layer, SourceNode } from './layer';
import type { Span } from './span';

/** A model as the front end imported it. Its calibration engine and its real engine share it. */
export interface Network {
  file?: string;
  nodes: SourceNode[];
  nodeIndex: Map<string, number>;
  /** The node that Torch-TensorRT was last seen converting. */
  converting?: string;
}

/** How often one runner said that it has no valid tactics. */
export interface Decline {
  runner: string;
  span: Span;
  count: number;
  layerCount: number;
}

/** One pass of the builder, or one engine that was loaded. */
export interface Build {
  span: Span;
  /** A `discarded` engine lost to another that the builder made with a different backend strategy. */
  purpose: 'engine' | 'calibration' | 'discarded';
  /** Index in `Run.networks`. */
  network: number | undefined;
  layers: Layer[];
  layerIndex: Map<string, number>;
  /** Indexes of the layers that the engine is known to hold, in the engine's order. */
  engineOrder: number[];
  fusions: Fusion[];
  declines: Decline[];
  /** The latest count that the optimiser printed. */
  layerCount?: number;
  /** How many layers the builder has begun to time for the current optimisation profile. */
  layersCosted: number;
  /** The layer being timed when the log last spoke of timing. */
  timingLayer?: number | undefined;
  /** Where the log says that the engine exists. */
  finished?: Span;
  seconds?: number;
  activationBytes?: number;
  weightBytes?: number;
  scratchBytes?: number;
  profileTotal?: { span?: Span; averageMs: number };
}

export function createBuild(span: Span, network: number | undefined): Build {
  return {
    span,
    purpose: 'engine',
    network,
    layers: [],
    layerIndex: new Map(),
    engineOrder: [],
    fusions: [],
    declines: [],
    layersCosted: 0,
    layerCount: undefined,
    timingLayer: undefined,
    finished: undefined,
    seconds: undefined,
    activationBytes: undefined,
    weightBytes: undefined,
    scratchBytes: undefined,
    profileTotal: undefined,
  };
}

/** The layers of the finished engine or, where the log lists none, those that were placed on a device. */
export function engineLayers(build: Build): Layer[] {
  if (build.engineOrder.length === 0) return build.layers.filter((layer) => layer.placement);
  return build.engineOrder.flatMap((index) => build.layers[index] ?? []);
}

export function findLayer(build: Build, name: string): Layer | undefined {
  return build.layers[build.layerIndex.get(name) ?? -1];
}

export function findNode(network: Network | undefined, name: string): SourceNode | undefined {
  return network?.nodes[network.nodeIndex.get(name) ?? -1];
}
