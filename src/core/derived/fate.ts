import type { Layer, Rewrite, SourceNode } from '../model/layer';

/** What became of a source node in one build. */
export interface Fate {
  /** The layers that do its work. There are none if it was removed. */
  readonly layers: readonly Layer[];
  /** The step that fused or removed it, where no layer's name shows that. */
  readonly rewrite?: Rewrite;
  /**
   * How it was worked out, where the log does not print it:
   * - `region`: it lies within a ForeignNode, which names only its ends.
   * - `folded`: it gives only a constant or a shape, which `neighbour` uses.
   * - `bypassed`: it passes its input on to `neighbour` as it is.
   * - `bias`: it adds to the output of a layer that was given a bias.
   * - `duplicate`: its reader was given another layer's output instead.
   * - `unused`: no output of the model depends on it.
   */
  readonly inference?: 'region' | 'folded' | 'bypassed' | 'bias' | 'duplicate' | 'unused';
  readonly neighbour?: SourceNode;
}

export type Fates = Map<SourceNode, Fate>;
