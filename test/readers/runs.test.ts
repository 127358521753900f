import assert from 'node:assert/strict';
import { phaseSeconds, phaseTitle } from '../../src/core/derived/run-facts';
import { unpackVersion } from '../../src/core/model/version';
import { analyze, assertLike, banner, dedent, runOf, sample } from '../support/logs';

const runsOf = (log) =>
  analyze(dedent(log)).diagnoses.map(({ run, outcome }) => [run.frontEnd, outcome, run.span.line + 1]);
const phasesOf = (run) => run.phases.map((phase) => [phaseTitle(run, phase), phaseSeconds(phase)]);

describe('runs', () => {
  it('keeps runs apart when their banners do not pair up', () => {
    const log = [
      banner('PASSED'),
      banner('RUNNING'),
      banner('RUNNING'),
      banner('FAILED'),
      banner('PASSED', '--fp16'),
    ].join('\n');
    assert.deepEqual(runsOf(log), [
      ['trtexec', 'passed', 1],
      ['trtexec', 'incomplete', 2],
      ['trtexec', 'failed', 3],
      ['trtexec', 'passed', 5],
    ]);
  });

  it("tells a script's build from the trtexec run after it, and from what that prints while shutting down", () => {
    const log = `
      [03/04/2026-10:00:00] [TRT] [V] Engine generation completed in 2 seconds.
      ${banner('RUNNING')}
      ${banner('PASSED')}
      [03/04/2026-10:00:09] [I] [TRT] [MemUsageChange] Init cuBLAS/cuBLASLt: CPU +0, GPU +0, now: CPU 900, GPU 700 (MiB)
    `;
    assert.deepEqual(runsOf(log), [
      ['python', 'passed', 1],
      ['trtexec', 'passed', 2],
    ]);
  });

  it('sees a second process by its start of CUDA', () => {
    const start = (added) => `[TRT] [I] [MemUsageChange] Init CUDA: CPU +${added}, GPU +0, now: CPU 230, GPU 500 (MiB)`;
    const log = [
      start(200),
      start(0),
      '[TRT] [E] Magic tag does not match',
      start(200),
      '[TRT] [I] Engine generation completed in 2 seconds.',
    ];
    assert.deepEqual(runsOf(log.join('\n')), [
      ['python', 'failed', 1],
      ['python', 'passed', 4],
    ]);
  });

  it("reads Polygraphy's own verdict", () => {
    assert.deepEqual(
      runsOf(
        '[I] RUNNING | Command: polygraphy run a.onnx\n[03/04/2026-10:00:00] [TRT] [W] odd\n[I] PASSED | Runtime: 2s | Command: polygraphy run a.onnx',
      ),
      [['polygraphy', 'passed', 1]],
    );
  });

  it("does not take an application with the samples' logger for trtexec", () => {
    assert.equal(runOf('[03/04/2026-10:00:00] [I] [TRT] Loaded engine size: 3 MiB').frontEnd, 'cpp');
  });

  it('reads versions', () => {
    assert.deepEqual(['8001', '8510', '101601', '110000'].map(unpackVersion), ['8.0.1', '8.5.10', '10.16.1', '11.0.0']);
    assert.equal(runOf('[TRT] [V] Loaded shared library libnvinfer_builder_resource_sm87.so.10.3.0').version, '10.3.0');
    assert.equal(runOf('[TRT] [I] Producer version: 2.1.0').version, undefined);
  });
});

describe('phases', () => {
  it('follows a whole run', () => {
    const titles = phasesOf(runOf(sample('passed-fp32'))).map(([title]) => title);
    assert.deepEqual(titles, [
      'Options',
      'Device',
      'Import',
      'Optimisation',
      'Tactic timing',
      'Engine',
      'Benchmark',
      'Profile',
    ]);
  });

  it('books the silence of a log that is not verbose to tactic timing', () => {
    const run = runOf(`
      [03/04/2026-23:50:00] [I] Start parsing network model
      [03/04/2026-23:50:04] [I] Finish parsing network model
      [03/05/2026-00:10:04] [I] [TRT] Detected 1 inputs and 1 output network tensors.
      [03/05/2026-00:10:05] [I] Engine built in 1205 sec.
    `);
    assert.deepEqual(phasesOf(run), [
      ['Import', 4],
      ['Tactic timing', 1200],
      ['Engine', 1],
    ]);
    assertLike(run.silences, [{ seconds: 1200, span: { line: 1 } }]);
  });

  it('is not misled by a clock that is set in the middle of a run', () => {
    const times = ['01/01/2022-00:00:00', '01/01/2022-00:00:05', '03/04/2026-10:00:00', '03/04/2026-10:00:02'];
    assert.deepEqual(phasesOf(runOf(times.map((time) => `[${time}] [V] [TRT] Original: 3 layers`).join('\n'))), [
      ['Optimisation', 7],
    ]);
  });

  it('keeps optimisation profiles apart', () => {
    const run = runOf(
      [0, 1]
        .map(
          (profile) =>
            `[V] [TRT] Constructing optimization profile number ${profile}\n[V] [TRT] =============== Computing costs for a`,
        )
        .join('\n'),
    );
    assert.deepEqual(
      phasesOf(run).map(([title]) => title),
      ['Tactic timing', 'Tactic timing (profile 1)'],
    );
  });
});
