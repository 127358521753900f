import type { Calibration } from '../model/engine';
import { copySpan } from '../model/span';
import type { LogRecord } from '../records/record';
import type { RunBuilder } from './builders/run-builder';
import type { Reader } from './reader';

function note(run: RunBuilder, record: LogRecord, factsAfter: (known: Calibration) => Partial<Calibration>): void {
  const engine = run.engines.open?.calibration ? run.engines.open : run.engines.building(record);
  const known = engine.calibration ?? { span: copySpan(record), batches: 0, fromCache: false };
  engine.calibration = { ...known, ...factsAfter(known) };
  run.enter('calibration', record);
}

export const calibrationReaders: Reader[] = [
  {
    starts: 'Constructing calibration profile',
    read({ engines }, record) {
      engines.openPass(record).purpose = 'calibration';
    },
  },
  {
    starts: ['Starting Calibration', 'Calculating Maxima'],
    read(run, record) {
      // Whatever was built just now is the FP32 helper engine that collects the histograms.
      const engine = run.engines.open;
      if (engine?.pass && !engine.loadedSize && run.timeline.kind !== 'benchmark') {
        engine.pass.purpose = 'calibration';
        engine.pass.finished ??= copySpan(record);
        run.engines.markUnready(engine);
        run.events.retractFinish(engine.index);
      }
      run.engines.building(record).calibration = { span: copySpan(record), batches: 0, fromCache: false };
      run.enter('calibration', record);
    },
  },
  {
    starts: 'Calibrated batch ',
    read(run, record) {
      note(run, record, ({ batches }) => ({ batches: batches + 1 }));
      run.goOn(record);
    },
  },
  {
    starts: 'Post Processing Calibration data',
    read: (run, record) => note(run, record, () => ({ postProcessed: copySpan(record) })),
  },
  {
    starts: ['Reading Calibration Cache', 'Generated calibration scales using calibration cache'],
    read(run, record) {
      run.engines.building(record);
      note(run, record, () => ({ fromCache: true }));
    },
  },
  { starts: ['Calibration completed in', 'Writing Calibration Cache'], phase: 'calibration' },
];
