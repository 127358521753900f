import type { Layer, Rewrite, SourceNode } from './layer';
import type { Span } from './span';

/** A model as the front end imported it. */
export interface Network {
  readonly file?: string;
  readonly nodes: readonly SourceNode[];
  readonly registrations: readonly Registration[];
  /** The names of the model's own inputs and outputs, where the log lists them. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
}

/** A layer that the ONNX parser made for a node under a name that is not the node's. */
export interface Registration {
  readonly name: string;
  readonly node: string;
  /** Whether it only serves the node's own layers, with weights, a cast or a change of shape. */
  readonly isHelper: boolean;
}

/** How often one runner said that it has no valid tactics. */
export interface Decline {
  readonly runner: string;
  readonly span: Span;
  readonly count: number;
  readonly layerCount: number;
  /** The first few that it said of a layer which the log does not show. */
  readonly strays: readonly Span[];
}

export interface Calibration {
  readonly span: Span;
  readonly batches: number;
  readonly fromCache: boolean;
  readonly postProcessed?: Span;
}

/** One pass of the builder. A loaded engine has one too, which holds its layers. */
export interface Build {
  readonly span: Span;
  /** A `discarded` pass lost to another that the builder made with a different backend strategy. */
  readonly purpose: 'engine' | 'calibration' | 'discarded';
  readonly layers: readonly Layer[];
  /** Indexes of the layers that the engine is known to hold, in the engine's order. */
  readonly engineOrder: readonly number[];
  readonly rewrites: readonly Rewrite[];
  readonly declines: readonly Decline[];
  /** The latest count that the optimiser printed. */
  readonly layerCount?: number;
  /** How many layers it got to in timing its last optimisation profile. */
  readonly layersReached: number;
  /** The layer whose timing the log shows no end of. */
  readonly unfinishedLayer?: Layer;
  /** Where the log says that the pass is complete. */
  readonly finished?: Span;
  readonly seconds?: number;
  readonly activationBytes?: number;
  readonly weightBytes?: number;
  readonly scratchBytes?: number;
  readonly profileTotal?: { readonly span?: Span; readonly averageMs: number };
}

/** One engine that a run set out to build or to load, whatever became of it. */
export interface Engine {
  readonly span: Span;
  /** What the front end calls it. */
  readonly name?: string;
  readonly origin: 'built' | 'loaded';
  readonly network?: Network;
  readonly builds: readonly Build[];
  readonly calibration?: Calibration;
  readonly timingCache?: { readonly span: Span; readonly saved: boolean };
  /** trtexec's own figure, which includes import and calibration. */
  readonly built?: { readonly span: Span; readonly seconds: number };
}
