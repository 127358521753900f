import { copySpan } from '../model/span';
import type { LogRecord } from '../records/record';
import type { RunBuilder } from './builders/run-builder';
import type { Reader } from './reader';

export function enterOptimisation(run: RunBuilder, record: LogRecord): void {
  // TensorRT 10 announces the timing cache, which otherwise opens tactic timing, before it optimises the graph.
  const engine = run.engines.open;
  const isUntimed = engine?.pass && !engine.isStopped && !engine.pass.finished && !engine.pass.timer.hasBegun;
  if (run.timeline.kind === 'tactics' && isUntimed) run.timeline.dropPhase();
  run.enter('optimisation', record);
  run.goOn(record);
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
  {
    starts: ['Original: ', 'After '],
    pattern: /^(Original|After [\w -]{1,40}): (\d[\d,.]{0,12}) layers/,
    read(run, record, step, count) {
      if (step !== 'After reformat layers') enterOptimisation(run, record);
      const [pass, layerCount] = [run.engines.describedPass(record), run.numbers.whole(count)];
      if (step.includes('dead-layer') && layerCount < (pass.layerCount ?? 0))
        pass.addRewrite(record, { kind: 'pruned', layers: [] });
      pass.layerCount = layerCount;
      pass.running = undefined;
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
