import type { Tensor } from '../model/layer';
import { precisionIn } from '../derived/layer-facts';
import { detach } from './interner';
import { describedTensor, mergeLayerInfo, nodeNamesIn } from './layer-info';
import type { Reader } from './reader';
import type { Reading } from './reading';

// `x (Half[1,32:8,14,14])` from 8.5 on, and `x[Half(1,32:8,14,14)]` before.
const TENSOR_TYPE = / \(([A-Z]\w{1,12})\[([-\d,:]{0,200})\]\)|\[([A-Z]\w{1,12})\(([-\d,:]{0,200})\)\]/g;
const DESCRIBED_TENSOR =
  /\{ Name: (.{1,4000}?), (?:Location: \w+, )?Dimensions: \[([-\d,]*)\], Format\/Datatype: ([^}]{1,200}) \}/g;

/** Reads `inputs -> outputs`. Names may hold commas and arrows, so it goes by the types that end them. */
function readTensors(reading: Reading, text: string): { inputs: Tensor[]; outputs: Tensor[] } {
  const tensors = { inputs: [] as Tensor[], outputs: [] as Tensor[] };
  let side = tensors.inputs;
  let start = 0;
  for (const match of text.matchAll(TENSOR_TYPE)) {
    const before = text.slice(start, match.index);
    const separator = /^(?:, | {0,2}-> )/.exec(before)?.[0] ?? '';
    if (separator.includes('->')) side = tensors.outputs;
    const dimensions = match[2] ?? match[4] ?? '';
    const width = /:(\d+)/.exec(dimensions)?.[1];
    side.push({
      name: reading.intern(before.slice(separator.length)),
      precision: precisionIn(match[1] ?? match[3] ?? ''),
      // Up to 8.4 a dynamic dimension is printed as -2.
      shape: reading.intern(dimensions.replace(/:\d+/g, '').replaceAll('-2', '-1')),
      layout: width && reading.intern(`channels packed by ${width}`),
    });
    start = match.index + match[0].length;
  }
  return tensors;
}

function readDescribedTensors(reading: Reading, text: string): Tensor[] {
  return [...text.matchAll(DESCRIBED_TENSOR)].map(([, name = '', shape = '', format = '']) =>
    describedTensor(reading.intern(name), reading.intern(shape), reading.intern(format)),
  );
}

export const engineLayerReaders: Reader[] = [
  {
    starts: 'Engine Layer Information:',
    read(reading) {
      if (reading.currentBuild?.engineOrder.length) reading.beginBuild();
      reading.enter('engine');
      reading.beginList();
    },
  },
  {
    starts: 'Layer(',
    pattern: /^Layer\((\w+)\): (.*?), Tactic: ([-\w]+), ?(.*)/,
    phase: 'engine',
    read(reading, type, name, tactic, tensors) {
      const layer = reading.listedLayer(name, true);
      if (!layer) return;
      const entry = { span: reading.span(), type: reading.intern(type), tactic: reading.intern(tactic) };
      layer.compiled = { ...entry, ...readTensors(reading, tensors) };
    },
  },
  {
    starts: 'Layers:',
    pattern: /^Layers:$/,
    phase: 'engine',
    read(reading) {
      reading.beginList();
      reading.cursor.table = 'layer-names';
    },
  },
  { starts: 'Bindings:' },
  {
    // Without detailed profiling verbosity, `--dumpLayerInfo` prints bare names.
    within: 'layer-names',
    read(reading) {
      if (reading.record.prefix) reading.cursor.table = undefined;
      const layer = reading.record.prefix ? undefined : reading.listedLayer(reading.record.text, true);
      if (layer) layer.compiled ??= { span: reading.span(), inputs: [], outputs: [] };
    },
  },
  {
    starts: 'Name: ',
    pattern: /^Name: (.+?), LayerType: (\w+), Inputs: \[(.*)/,
    phase: 'engine',
    read(reading, name, type, rest) {
      const layer = reading.listedLayer(name, true);
      if (!layer) return;
      const field = (pattern: RegExp) => {
        const value = pattern.exec(rest)?.[1];
        return value && reading.intern(value);
      };
      const cut = rest.includes('], Outputs: [') ? rest.indexOf('], Outputs: [') : rest.length;
      const groups = field(/, Groups: (\d+)/);
      const info = {
        type: reading.intern(type),
        inputs: readDescribedTensors(reading, rest.slice(0, cut)),
        outputs: readDescribedTensors(reading, rest.slice(cut)),
        kernel: field(/, TacticName: ([^\s,]+)/),
        tactic: field(/, TacticValue: (\w+)/),
        groups: groups ? Number(groups) : undefined,
        metadata: field(/, Metadata: (.*)/) ?? '',
      };
      mergeLayerInfo(layer, info, reading.span());
    },
  },
  {
    starts: 'ForeignNode {',
    pattern: /^ForeignNode (\{.+?\}) metadata: (.+)/,
    read(reading, name, metadata) {
      const layer = reading.layer(name);
      if (layer) layer.nodeNames = nodeNamesIn(detach(metadata));
    },
  },
];
