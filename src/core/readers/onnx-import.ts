import { spanning } from '../model/span';
import type { LogRecord } from '../records/record';
import { detach } from '../records/interner';
import type { RunBuilder } from './builders/run-builder';
import type { Reader } from './reader';

/** Begins another engine, if the one that is being imported has had its turn. */
function startImport(run: RunBuilder, record: LogRecord, hasHadItsTurn: boolean): void {
  if (hasHadItsTurn) run.engines.begin('built', record);
  run.enter('import', record);
}

export const onnxImportReaders: Reader[] = [
  {
    starts: 'Start parsing network model',
    trtexec: true,
    read: (run, record) => startImport(run, record, run.engines.open?.isStopped === true),
  },
  {
    starts: ['Finish parsing network', 'Finished parsing network'],
    phase: 'import',
    trtexec: true,
    read: ({ numbers }, { text }) => numbers.learnFrom(text),
  },
  {
    starts: 'Input filename: ',
    pattern: /^Input filename: +(\S.{0,1000}?)(?: ONNX IR version|$)/,
    read(run, record, file) {
      const engine = run.engines.open;
      startImport(run, record, engine?.network.file !== undefined || engine?.isStopped === true);
      run.engines.importing(record).network.file = run.intern(file);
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
  { starts: 'Successfully created plugin: ', read: (run, record) => run.goOn(record) },
  { starts: ['Registered plugin creator', 'Plugin creator already registered'] },
  {
    starts: 'Parsing node: ',
    pattern: /^Parsing node: (.+) \[([\w.:]+)\]/,
    phase: 'import',
    read: ({ engines }, record, name, operator) => engines.importing(record).network.add(name, operator, record),
  },
  {
    includes: 'puts:',
    pattern: /^(.+?) \[([\w.:]+)\] (in|out)puts:(.*)/,
    phase: 'import',
    read({ engines }, record, name, operator, side, list) {
      const { network } = engines.importing(record);
      const index = network.indexOf(name) ?? network.add(name, operator, record);
      const node = network.at(index);
      if (!node) return;
      const span = index === network.lastIndex ? spanning(node.span, record) : node.span;
      network.update(index, side === 'in' ? { inputs: detach(list), span } : { outputs: detach(list), span });
    },
  },
  {
    starts: 'Using kernel: ',
    pattern: /^Using kernel: \(([\d, ]+)\), strides: \(([\d, ]+)\)/,
    read(run, _, kernel, strides) {
      const network = run.engines.open?.network;
      const steps = strides.split(', ');
      const stride = new Set(steps).size === 1 ? (steps[0] ?? '') : steps.join('×');
      network?.update(network.lastIndex, { detail: run.intern(`${kernel.replaceAll(', ', '×')}, stride ${stride}`) });
    },
  },
];
