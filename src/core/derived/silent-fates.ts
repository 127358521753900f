import type { Build, Network } from '../model/engine';
import type { SourceNode } from '../model/layer';
import type { Fates } from './fate';
import { graphOf, isConstant } from './node-graph';
import { tensorNamesOf } from './node-tensors';

const READS_ONLY_SHAPE = new Set(['Shape', 'Size']);
/** The parser makes no layer for these, or the optimiser drops it unannounced where it changes nothing. */
const MAY_PASS_THROUGH = new Set(['Identity', 'Dropout', 'Cast']);
/** The nodes of their bodies are parsed like any other, but no listed tensor leads out of them. */
const HAS_BODY = new Set(['If', 'Loop', 'Scan']);

/** The likely fates of nodes that leave without a word. */
export function silentFates(known: Fates, network: Network, build: Build): Fates {
  const fates: Fates = new Map();
  const fateOf = (node: SourceNode) => known.get(node) ?? fates.get(node);
  // Only the list of a finished engine shows that a node is in no layer.
  const isWhole = build.engineOrder.length > 0 && build.finished !== undefined;
  const fixed = isWhole ? fixedNodes(network) : new Set(network.nodes.filter(isConstant));
  const unused = isWhole ? unusedNodes(network) : new Set();
  const pruning = build.rewrites.find(({ kind }) => kind === 'pruned');

  // A node's users come after it, so backwards their fates are known in time.
  for (const node of network.nodes.toReversed()) {
    if (fateOf(node)) continue;
    const users = graphOf(network).usersOf(node);
    const neighbour = users.find((user) => fateOf(user)?.layers.length) ?? users[0];
    if (unused.has(node)) fates.set(node, { layers: [], rewrite: pruning, inference: 'unused' });
    else if (fixed.has(node) && neighbour)
      fates.set(node, { layers: fateOf(neighbour)?.layers ?? [], inference: 'folded', neighbour });
    else if (isWhole && MAY_PASS_THROUGH.has(node.operator))
      fates.set(node, { layers: [], inference: 'bypassed', neighbour });
  }
  return fates;
}

/** The nodes whose results follow from weights and shapes alone. */
function fixedNodes(network: Network): Set<SourceNode> {
  const [graph, inputs, fixed] = [graphOf(network), new Set(network.inputs), new Set<SourceNode>()];
  const isFixed = (tensor: string) => {
    const writer = graph.writerOf(tensor);
    return writer ? fixed.has(writer) : inputs.size > 0 && !inputs.has(tensor);
  };
  for (const node of network.nodes) {
    const tensors = tensorNamesOf(node.inputs);
    const followsFromFixed = tensors.length > 0 && !HAS_BODY.has(node.operator) && tensors.every(isFixed);
    if (isConstant(node) || READS_ONLY_SHAPE.has(node.operator) || followsFromFixed) fixed.add(node);
  }
  return fixed;
}

/** The nodes that no output depends on, if the log shows the whole graph. */
function unusedNodes(network: Network): Set<SourceNode> {
  const graph = graphOf(network);
  const isWhole = network.nodes.every(({ operator, outputs }) => outputs.length > 0 && !HAS_BODY.has(operator));
  const needed = new Set(network.outputs.flatMap((tensor) => graph.writerOf(tensor) ?? []));
  if (!isWhole || needed.size === 0) return new Set();
  for (const node of needed) {
    for (const tensor of tensorNamesOf(node.inputs)) {
      const writer = graph.writerOf(tensor);
      if (writer) needed.add(writer);
    }
  }
  return new Set(network.nodes.filter((node) => !needed.has(node)));
}
