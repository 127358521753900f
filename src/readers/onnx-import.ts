import type { SourceNode, Tensor } from '../model/layer';
import { precisionIn } from '../model/layer-facts';
import { extendTo } from '../model/span';
import type { Reader } from './reader';
import type { Reading } from './reading';

const TENSOR_TYPE = / -> \(([-\d, _]{0,200})\)\[(\w{1,20})\]\]/g;

/** Reads `[x -> (1, 3, 8, 8)[FLOAT]], [optional input, not set], [w -> (4)[FLOAT]],`. */
function readTensors(reading: Reading, list: string): Tensor[] {
  const tensors: Tensor[] = [];
  let start = 0;
  TENSOR_TYPE.lastIndex = 0;
  for (let match; (match = TENSOR_TYPE.exec(list)); start = TENSOR_TYPE.lastIndex) {
    const before = list.slice(start, match.index).replace(/^[, ]*(?:\[optional \w+, not set\], )*\[/, '');
    const [, shape = '', type = ''] = match;
    tensors.push({
      name: reading.intern(before),
      precision: precisionIn(type),
      shape: reading.intern(shape.replaceAll(' ', '')),
    });
  }
  return tensors;
}

/** The node that the parser is at, if the record names it. */
function nodeNamed(reading: Reading, name: string, operator: string): SourceNode | undefined {
  const { nodes, nodeIndex } = reading.network;
  return nodes[nodeIndex.get(name) ?? -1] ?? reading.addNode(name, operator);
}

export const onnxImportReaders: Reader[] = [
  {
    starts: ['Start parsing network model', 'Finish parsing network', 'Finished parsing network'],
    phase: 'import',
    trtexec: true,
  },
  {
    starts: 'Input filename: ',
    pattern: /^Input filename: +(\S.{0,1000}?)(?: ONNX IR version|$)/,
    read(reading, [, file]) {
      const network = reading.network.file ? reading.beginNetwork() : reading.network;
      network.file = reading.intern(file);
      reading.enter('import');
    },
  },
  { starts: ['Adding network input: ', 'Importing initializer: '], phase: 'import' },
  {
    starts: ['Searching for input: ', 'Registering tensor: ', 'Registering layer: ', 'Static check for parsing node: '],
  },
  { starts: ['Registered plugin creator', 'Plugin creator already registered'] },
  {
    starts: 'Parsing node: ',
    pattern: /^Parsing node: (.+) \[([\w.:]+)\]/,
    phase: 'import',
    read: (reading, [, name, operator]) => reading.addNode(name, operator),
  },
  {
    includes: 'puts:',
    pattern: /^(.+?) \[([\w.:]+)\] (in|out)puts:(.*)/,
    phase: 'import',
    read(reading, [, name, operator, side, list]) {
      const node = nodeNamed(reading, name, operator);
      if (!node) return;
      node[side === 'in' ? 'inputs' : 'outputs'] = readTensors(reading, list);
      if (node === reading.network.nodes.at(-1)) extendTo(node.span, reading.record);
    },
  },
  {
    starts: 'Using kernel: ',
    pattern: /^Using kernel: \(([\d, ]+)\), strides: \(([\d, ]+)\)/,
    read(reading, [, kernel, strides]) {
      const node = reading.run.networks.at(-1)?.nodes.at(-1);
      const steps = strides.split(', ');
      const stride = new Set(steps).size === 1 ? (steps[0] ?? '') : steps.join('×');
      if (node) node.detail = reading.intern(`${kernel.replaceAll(', ', '×')}, stride ${stride}`);
    },
  },
];
