import { LIMITS } from '../model/limits';
import { copySpan } from '../model/span';
import type { LogRecord } from '../records/record';
import { detach } from '../records/interner';
import type { RunBuilder } from './builders/run-builder';
import type { Reader } from './reader';

function enterOptimisation(run: RunBuilder, record: LogRecord): void {
  // TensorRT 10 announces the timing cache, which otherwise opens tactic timing, before it optimises the graph.
  const engine = run.engines.open;
  const isUntimed = engine?.pass && !engine.isStopped && !engine.pass.finished && !engine.pass.timer.hasBegun;
  if (run.timeline.kind === 'tactics' && isUntimed) run.timeline.dropPhase();
  run.enter('optimisation', record);
  run.goOn(record);
}

function addFusion(run: RunBuilder, record: LogRecord, pass: string, layers: string[], into?: string): void {
  enterOptimisation(run, record);
  const { fusions } = run.engines.describedPass(record);
  if (!run.budget.admits(fusions, LIMITS.fusionsPerBuild)) return;
  fusions.push({
    span: copySpan(record),
    pass: run.intern(pass),
    layers: layers.map(detach),
    into: into && detach(into),
  });
}

function place(run: RunBuilder, record: LogRecord, name: string, device: 'GPU' | 'DLA', type?: string): void {
  const { table } = run.engines.describedPass(record);
  const placement = { span: copySpan(record), device, type: type ? run.intern(type) : undefined };
  table.update(table.ensureRow(name, record), { placement });
}

/** TensorRT 7 joins the names with commas, and braces each DLA partition. */
function placementList(device: 'GPU' | 'DLA'): Reader {
  return {
    within: device === 'DLA' ? 'dla-placements' : 'gpu-placements',
    pattern: /^(.+),$/,
    read(run, record, names) {
      for (const name of names.split(/, (?![^()]{0,500}\))/)) place(run, record, name, device);
    },
  };
}

export const optimisationReaders: Reader[] = [
  {
    starts: ['Applying generic optimizations', 'Graph optimization time', 'Graph construction '],
    read: enterOptimisation,
  },
  { starts: ['Running: ', 'Removing ', 'Swap the layer type', 'Eliminating ', 'Generating copy for', 'Retargeting '] },
  {
    starts: ['Original: ', 'After '],
    pattern: /^(Original|After [\w -]{1,40}): (\d[\d,.]{0,12}) layers/,
    read(run, record, step, count) {
      if (step !== 'After reformat layers') enterOptimisation(run, record);
      run.engines.describedPass(record).layerCount = run.numbers.whole(count);
    },
  },
  {
    includes: 'using ',
    pattern: /^(\w+): Fusing (.+?) with (.+)/,
    read: (run, record, pass, first, second) => {
      addFusion(run, record, pass, [first, second]);
    },
  },
  {
    starts: 'Fusing ',
    pattern: /^Fusing (.+?) with (.+)/,
    read: (run, record, first, second) => {
      addFusion(run, record, 'Fusion', [first, second]);
    },
  },
  {
    starts: 'Quantize',
    pattern: /^(\w+): fusing (.+?) into (.+)/,
    read: (run, record, pass, layers, into) => {
      addFusion(run, record, pass, layers.replace(/^\((.*)\)$/, '$1').split(' and '), into);
    },
  },
  {
    starts: 'Merging layers: ',
    pattern: /^Merging layers: (.+)/,
    read: (run, record, layers) => {
      addFusion(run, record, 'Horizontal merge', layers.split(' || '));
    },
  },
  {
    // This list comes before tactic selection, so it is not the final engine.
    starts: '----------',
    pattern: /^-{10,15} Layers (R|r)unning on (DLA|GPU)/,
    read(run, record, initial, device) {
      enterOptimisation(run, record);
      run.engines.describedPass(record).table.beginList();
      if (initial === 'r') run.table = device === 'DLA' ? 'dla-placements' : 'gpu-placements';
    },
  },
  placementList('DLA'),
  placementList('GPU'),
  {
    starts: ['[GpuLayer] ', '[DlaLayer] '],
    pattern: /^\[(Gpu|Dla)Layer\] (?:([A-Z][A-Z\d_]{1,40}): )?(.+)/,
    read(run, record, device, type, name) {
      enterOptimisation(run, record);
      place(run, record, name, device === 'Dla' ? 'DLA' : 'GPU', type);
    },
  },
];
