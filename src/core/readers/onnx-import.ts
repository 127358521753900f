import type { SourceNode } from '../model/layer';
import { extendTo } from '../model/span';
import { detach } from './interner';
import type { Reader } from './reader';
import type { Reading } from './reading';

/** It is nearly always the node that the parser is at. */
function nodeNamed(reading: Reading, name: string, operator: string): SourceNode | undefined {
  const { nodes, nodeIndex } = reading.network;
  const last = nodes.at(-1);
  return last?.name === name ? last : (nodes[nodeIndex.get(name) ?? -1] ?? reading.addNode(name, operator));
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
    read(reading, file) {
      const network = reading.network.file ? reading.beginNetwork() : reading.network;
      network.file = reading.intern(file);
      reading.enter('import');
    },
  },
  { starts: ['Adding network input: ', 'Importing initializer: '], phase: 'import' },
  {
    starts: [
      'Convolution input dim',
      'Convolution output dim',
      'Original shape: ',
      'Searching for input: ',
      'Registering tensor: ',
      'Registering layer: ',
      'Static check for parsing node: ',
    ],
  },
  { starts: ['Registered plugin creator', 'Plugin creator already registered'] },
  {
    starts: 'Parsing node: ',
    pattern: /^Parsing node: (.+) \[([\w.:]+)\]/,
    phase: 'import',
    read: (reading, name, operator) => reading.addNode(name, operator),
  },
  {
    includes: 'puts:',
    pattern: /^(.+?) \[([\w.:]+)\] (in|out)puts:(.*)/,
    phase: 'import',
    read(reading, name, operator, side, list) {
      const node = nodeNamed(reading, name, operator);
      if (!node) return;
      node[side === 'in' ? 'inputs' : 'outputs'] = detach(list);
      if (node === reading.network.nodes.at(-1)) extendTo(node.span, reading.record);
    },
  },
  {
    starts: 'Using kernel: ',
    pattern: /^Using kernel: \(([\d, ]+)\), strides: \(([\d, ]+)\)/,
    read(reading, kernel, strides) {
      const node = reading.run.networks.at(-1)?.nodes.at(-1);
      const steps = strides.split(', ');
      const stride = new Set(steps).size === 1 ? (steps[0] ?? '') : steps.join('×');
      if (node) node.detail = reading.intern(`${kernel.replaceAll(', ', '×')}, stride ${stride}`);
    },
  },
];
