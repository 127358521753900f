import type { Fate } from '../derived/fate';
import { displayName } from '../derived/layer-names';
import type { Rewrite } from '../model/layer';
import { listed } from '../model/text';
import type { Row } from './row';

const short = (name = '') => displayName(name, 50);

/** How a node left the graph, where no layer's name shows it. */
export function fateRows({ rewrite, inference, neighbour }: Fate): Row[] {
  const user = short(neighbour?.name);
  const span = rewrite?.span ?? neighbour?.span;
  switch (inference) {
    case 'region':
      if (rewrite) return [{ ...ending(rewrite), span }];
      return [
        { label: 'Inferred', text: 'a ForeignNode names only its two ends, and this node appears to lie between them' },
      ];
    case 'folded':
      return [{ label: 'Likely folded', text: `it gives only a constant or a shape, which ${user} uses`, span }];
    case 'bypassed':
      return [{ label: 'Likely removed', text: 'no layer holds it, and it can pass its input on as it is', span }];
    case 'bias':
      return [{ label: 'Likely folded', text: `into ${short(rewrite?.layers[0])}, as its bias`, span }];
    case 'duplicate':
      return [{ label: 'Likely removed', text: `as a duplicate of ${short(rewrite?.other)}`, span }];
    case 'unused':
      return [{ label: 'Likely removed', text: 'no output of the model depends on it', span }];
    case undefined:
      return rewrite ? [{ ...ending(rewrite), span }] : [];
  }
}

function ending({ kind, pass, layers, other }: Rewrite): Row {
  const by = `by ${pass ?? 'the optimiser'}`;
  switch (kind) {
    case 'absorbed':
      return { label: 'Folded', text: `into ${short(other)}, ${by}` };
    case 'duplicate':
      return { label: 'Removed', text: `as a duplicate of ${short(other)}` };
    case 'in-place':
      return { label: 'Removed', text: 'its inputs and output share memory instead, or are copied where they cannot' };
    case 'fused':
      return { label: 'Fused', text: `${listed(layers.map(short))}, ${by}` };
    default:
      return { label: 'Removed', text: pass?.endsWith('Erasure') ? `${by}, since it changes nothing` : by };
  }
}

/** One step in the history of a layer. */
export function rewriteRow({ kind, pass, layers, other, detail, span }: Rewrite): Row {
  const [names, partner] = [listed(layers.map(short)), short(other)];
  const texts: Record<Rewrite['kind'], string> = {
    fused: names,
    absorbed: `${names} into ${partner}`,
    biased: `a bias into ${names}`,
    duplicate: `${names} removed as a duplicate of ${partner}`,
    removed: `${names} removed`,
    'in-place': `${names} replaced by shared memory`,
    copied: `one input of ${names} copied`,
    converted: `${names} from ${detail}`,
    moved: `${names} swapped with ${partner}`,
    rewired: `${names} now reads from ${partner}`,
    pruned: 'unused layers removed',
  };
  return { label: pass ?? 'Optimiser', text: texts[kind], span };
}
