import assert from 'node:assert/strict';
import { assertLike, diagnosisOf, runOf } from '../support/logs';

const python = (...messages) => messages.map((text) => `[03/04/2026-10:00:00] [TRT] [I] ${text}`).join('\n');
const codesOf = (log) => diagnosisOf(log).problems.map(({ code }) => code);

describe('calibration', () => {
  const [start, end] = ['Starting Calibration.', 'Post Processing Calibration data in 1 seconds.'];

  it('counts its batches, and is suspect only without any', () => {
    const log = python(start, 'Calibrated batch 0 in 0.1 seconds.', 'Calibrated batch 1 in 0.1 seconds.', end);
    assert.equal(runOf(log).engines[0].calibration.batches, 2);
    const onlyWithout = codesOf(python(start, end)).filter((code) => !codesOf(log).includes(code));
    assert.equal(onlyWithout.length, 1);
    assert.match(onlyWithout[0], /^calibration/);
  });

  it('needs no batch when its scales come from a cache', () => {
    const log = python(start, 'Reading Calibration Cache for calibrator: EntropyCalibration2', end);
    assert.deepEqual(
      codesOf(log).filter((code) => code.startsWith('calibration')),
      [],
    );
  });
});

describe('a program that only loads an engine', () => {
  const loaded = 'Loaded engine size: 3 MiB';

  it('has no ending until it has an execution context', () => {
    assert.equal(diagnosisOf(python(loaded)).outcome, 'incomplete');
  });

  it('has passed with one, and its allocator is not charted as the device', () => {
    const context =
      '[MemUsageChange] TensorRT-managed allocation in IExecutionContext creation: CPU +0, GPU +9, now: CPU 0, GPU 9 (MiB)';
    assertLike(diagnosisOf(python(loaded, context)), { outcome: 'passed', run: { memory: [] } });
  });

  it("has passed in TensorRT 8.0's wording too", () => {
    const context = '[MemUsageSnapshot] ExecutionContext creation end: CPU 700 MiB, GPU 1200 MiB';
    assertLike(diagnosisOf(python(loaded, context)), {
      outcome: 'passed',
      run: { memory: [{ cpuMib: 700, gpuMib: 1200 }] },
    });
  });
});
