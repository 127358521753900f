import type { Layer, SourceNode, Tensor } from '../model/layer';
import { partsOf, nodeNameOf } from '../derived/layer-names';
import { tensorsOf } from '../derived/node-tensors';
import { isBefore, spanBetween, type Position, type Span } from '../model/span';
import { offsetAt, positionAt, positionBefore } from '../records/line';
import type { Piece } from '../records/record';
import { mentionAt, wordAt, type Mention, type NameKind } from './mentions';
import type { Scope } from './scope';

const LONGEST_NAME = 16_384;

type Named =
  | { kind: 'layer'; name: string; layer: Layer }
  /** `node` is absent where only a fused layer's name mentions it. */
  | { kind: 'node'; name: string; node: SourceNode | undefined }
  | { kind: 'tensor'; name: string; tensor: Tensor };

/** What a name in the log stands for, and where that name is. */
export type Subject = Named & { span: Span };

export function spanIn(piece: Piece, { start, end }: Mention): Span {
  return spanBetween(positionAt(piece, start), positionBefore(piece, end));
}

/** The longest known name that covers the position: within `conv + relu`, that is the fused layer. */
export function subjectAt({ build, network }: Scope, piece: Piece, position: Position): Subject | undefined {
  const text = piece.whole;
  const offset = offsetAt(piece, position);
  if (isBefore(position, piece) || offset >= text.length) return undefined;
  // Only a name that holds the word under the cursor can cover it, which rules out nearly all of them cheaply.
  const word = wordAt(text, offset);
  const clue = word ?? text.charAt(offset);
  const near = text.slice(Math.max(0, offset - LONGEST_NAME), offset + LONGEST_NAME);

  let best: { named: Named; mention: Mention } | undefined;
  const consider = (name: string, kind: NameKind, create: () => Named) => {
    if (name.length <= (best?.named.name.length ?? 0) || !name.includes(clue) || !near.includes(name)) return;
    const mention = mentionAt(text, offset, name, kind);
    if (mention) best = { named: create(), mention };
  };
  const considerTensors = (tensors: readonly Tensor[] = []) => {
    for (const tensor of tensors)
      consider(tensor.name, 'tensor', () => ({ kind: 'tensor', name: tensor.name, tensor }));
  };

  const layers = build?.layers ?? [];
  const nodes = network?.nodes ?? [];
  for (const layer of layers) consider(layer.name, 'layer', () => ({ kind: 'layer', name: layer.name, layer }));
  for (const node of nodes) consider(node.name, 'layer', () => ({ kind: 'node', name: node.name, node }));
  for (const { compiled } of layers) considerTensors(compiled?.outputs);
  for (const { compiled } of layers) considerTensors(compiled?.inputs);
  for (const node of word ? nodes : []) considerTensors(tensorsOf(node.outputs, word));
  for (const node of word ? nodes : []) considerTensors(tensorsOf(node.inputs, word));
  for (const layer of best || !word ? [] : layers) {
    const parts = layer.name.includes(clue) ? partsOf(layer.name).map(nodeNameOf) : [];
    for (const name of parts) consider(name, 'layer', () => ({ kind: 'node', name, node: undefined }));
  }
  return best && { ...best.named, span: spanIn(piece, best.mention) };
}

/** The layers that a subject is, or ended up in. */
export function layersOf({ lineage }: Scope, subject: Subject): Layer[] {
  if (subject.kind === 'tensor') return [];
  return subject.kind === 'layer' ? [subject.layer] : (lineage?.layersOf(subject.name) ?? []);
}
