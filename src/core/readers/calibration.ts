import type { Calibration } from '../model/run';
import type { Reader } from './reader';
import type { Reading } from './reading';

function calibrationOf(reading: Reading): Calibration {
  return (reading.run.calibration ??= { span: reading.span(), batches: 0, fromCache: false });
}

export const calibrationReaders: Reader[] = [
  {
    starts: 'Constructing calibration profile',
    read(reading) {
      const build = reading.currentBuild?.finished ? reading.beginBuild() : reading.build;
      build.purpose = 'calibration';
    },
  },
  {
    starts: ['Starting Calibration', 'Calculating Maxima'],
    phase: 'calibration',
    read(reading) {
      // Whatever was built just now is the FP32 helper engine that collects the histograms.
      const build = reading.currentBuild;
      if (build && reading.run.phases.at(-2)?.kind !== 'benchmark') {
        build.purpose = 'calibration';
        build.finished ??= reading.span();
      }
      reading.run.calibration = { span: reading.span(), batches: 0, fromCache: false };
    },
  },
  {
    starts: 'Calibrated batch ',
    phase: 'calibration',
    read(reading) {
      calibrationOf(reading).batches++;
      reading.progress();
    },
  },
  {
    starts: 'Post Processing Calibration data',
    phase: 'calibration',
    read(reading) {
      calibrationOf(reading).postProcessed = reading.span();
    },
  },
  {
    starts: ['Reading Calibration Cache', 'Generated calibration scales using calibration cache'],
    phase: 'calibration',
    read(reading) {
      calibrationOf(reading).fromCache = true;
    },
  },
  { starts: ['Calibration completed in', 'Writing Calibration Cache'], phase: 'calibration' },
];
