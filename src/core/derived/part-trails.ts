import { addTo, maxBy } from '../model/collections';
import type { Layer, Rewrite } from '../model/layer';
import { partNames } from './part-owners';

/** Where one of the import's layers went. */
export interface Trail {
  /** Empty if it was removed. */
  readonly layers: readonly Layer[];
  /** The step that took its name out of the graph. */
  readonly rewrite?: Rewrite;
}

/** Real chains have three or four links. The limit also ends one that runs in a circle. */
const LONGEST_CHAIN = 32;

const ENDINGS = new Set<Rewrite['kind']>(['absorbed', 'duplicate', 'removed', 'in-place']);

/** Follows names through the optimiser's steps to the layers that are left. It knows nothing of nodes. */
export class PartTrails {
  private readonly holders = new Map<string, Layer[]>();
  /** The first step that ended each name. A bare "Removing" often repeats a step that said more. */
  private readonly endings = new Map<string, Rewrite>();
  /** The first fusion of each name that no layer is left with. */
  private readonly fusions = new Map<string, Rewrite>();
  /** Fused names are long and recur, so each step's heir is found once. */
  private readonly heirs = new Map<Rewrite, string | undefined>();
  private readonly copies = new Map<string, Layer[]>();

  constructor(layers: readonly Layer[], rewrites: readonly Rewrite[]) {
    for (const layer of layers) for (const part of new Set(partNames(layer.name))) addTo(this.holders, part, layer);
    for (const rewrite of rewrites) this.read(rewrite);
  }

  /** Every name that has a trail, or may have. */
  get parts(): Set<string> {
    return new Set([...this.holders.keys(), ...this.endings.keys(), ...this.fusions.keys()]);
  }

  trailOf(part: string): Trail | undefined {
    let first: Rewrite | undefined;
    let name: string | undefined = part;
    for (let links = 0; name !== undefined && links < LONGEST_CHAIN; links++) {
      const layers = this.holders.get(name) ?? this.copies.get(name);
      const rewrite: Rewrite | undefined = this.holders.has(name)
        ? undefined
        : (this.endings.get(name) ?? this.fusions.get(name));
      first ??= rewrite;
      if (layers) return { layers, rewrite: first };
      name = rewrite && this.heirOf(rewrite);
    }
    return first && first.kind !== 'fused' ? { layers: [], rewrite: first } : undefined;
  }

  private read(rewrite: Rewrite): void {
    if (rewrite.kind === 'copied') return this.readCopy(rewrite);
    const steps = rewrite.kind === 'fused' ? this.fusions : ENDINGS.has(rewrite.kind) ? this.endings : undefined;
    if (!steps) return;
    for (const part of rewrite.layers.flatMap(partNames)) {
      if (this.holders.has(part)) continue;
      // The last fusion has the longest names, and so the best chance of one that is left.
      if (steps === this.fusions || !steps.has(part)) steps.set(part, rewrite);
    }
  }

  /** A tensor that goes into two concatenations is copied by two layers of one name. */
  private readCopy({ layers: [concatenation = ''], other = '', detail }: Rewrite): void {
    const named = this.holders.get(other) ?? [];
    const writesTarget = ({ compiled }: Layer) => compiled?.outputs[0]?.name === detail;
    const layer = named.length === 1 ? named[0] : named.slice(0, LONGEST_CHAIN).find(writesTarget);
    if (layer) addTo(this.copies, concatenation, layer);
  }

  /** The name that carries on a step's work. Weights may be shared, so it is the one that the fewest layers hold. */
  private heirOf(rewrite: Rewrite): string | undefined {
    if (!this.heirs.has(rewrite)) {
      const isFusion = rewrite.kind === 'fused';
      const parts = (isFusion ? rewrite.layers : rewrite.other ? [rewrite.other] : []).flatMap(partNames);
      const held = parts.filter((part) => this.holders.has(part));
      const fallback = isFusion ? parts.find((part) => this.endings.has(part)) : parts.at(-1);
      this.heirs.set(rewrite, maxBy(held, (part) => -(this.holders.get(part)?.length ?? 0)) ?? fallback);
    }
    return this.heirs.get(rewrite);
  }
}
