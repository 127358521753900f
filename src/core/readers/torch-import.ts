import { precisionIn } from '../derived/layer-facts';
import type { Reader } from './reader';
import type { Reading } from './reading';

const SCRIPT_NODE =
  /(%[\w.]{1,200}) : [^%]{1,400}? = (aten::\w+)\(([^()]{0,4000})\)(?:, scope: \S+)?(?: # (\S{1,1000}\.py):(\d+):\d)?/g;
const DYNAMO_TENSOR = /([\w./]{1,300}): \(([^()]{0,200})\)@torch\.(\w+)/g;

/** Reads every operator in a TorchScript graph, or in one line of it. */
function readScriptNodes(reading: Reading): void {
  for (const [, name = '', operator = '', inputs = '', path, line] of reading.record.text.matchAll(SCRIPT_NODE)) {
    const node = reading.addNode(name, operator);
    if (!node) continue;
    node.inputs = inputs.split(', ').flatMap((input) => (input ? { name: reading.intern(input) } : []));
    node.outputs = [{ name: node.name }];
    if (path) node.location = { path: reading.intern(path), line: Number(line) };
  }
}

function readDynamoTensors(reading: Reading, list: string) {
  return [...list.matchAll(DYNAMO_TENSOR)].map(([, name = '', shape = '', type = '']) => ({
    name: reading.intern(name),
    precision: precisionIn(type),
    shape: reading.intern(shape.replace(/ |,$/g, '')),
  }));
}

export const torchImportReaders: Reader[] = [
  { starts: ['Settings requested for Lowering', 'Partitioning the graph', 'Converting submodule'], phase: 'import' },
  { includes: 'graph(%', phase: 'import', read: readScriptNodes },
  {
    // A line of a graph dump. A prefixed record of this shape is the builder speaking of a layer.
    includes: ' = aten::',
    pattern: /^%[\w.]+ : /,
    read(reading) {
      if (!reading.record.prefix) readScriptNodes(reading);
    },
  },
  {
    starts: 'Adding Layer %',
    pattern: /^Adding Layer (%[\w.]+)/,
    phase: 'import',
    read(reading, name) {
      readScriptNodes(reading);
      reading.network.converting = reading.intern(name);
    },
  },
  {
    starts: 'Converting node ',
    pattern: /^Converting node (\S+) \(kind: /,
    phase: 'import',
    read(reading, name) {
      reading.network.converting = reading.intern(name);
    },
  },
  {
    starts: 'Converted node ',
    pattern: /^Converted node (\S+) \[([^\]]+)\] \(Inputs: ([^|]*)\| Outputs: (.*)/,
    phase: 'import',
    read(reading, name, operator, inputs, outputs) {
      // Placeholders and parameters are their own operator.
      const node = operator === name ? undefined : reading.addNode(name, operator);
      if (!node) return;
      node.inputs = readDynamoTensors(reading, inputs);
      node.outputs = readDynamoTensors(reading, outputs);
    },
  },
  { starts: 'Not found cached TRT engines', phase: 'tactics' },
];
