import assert from 'node:assert/strict';
import { editCommand } from '../../src/core/diagnosis/command-line';
import { profiled } from '../support/fixtures';
import { assertLike, banner, checkProblems, diagnosisOf, sample } from '../support/logs';

const runner = (layer, name) => `[V] [TRT] --------------- Timing Runner: ${layer} (${name})`;
const declines = (layer, name) =>
  `${runner(layer, name)}\n[V] [TRT] ${name} has no valid tactics for this config, skipping`;
const START = '[V] [TRT] Original: 3 layers';

describe('"no valid tactics"', () => {
  it('is one note per runner where other kernels were used', () => {
    const log = [
      START,
      declines('a', 'X'),
      declines('a', 'X'),
      declines('b', 'X'),
      declines('b', 'Y'),
      '[I] [TRT] Detected 1 inputs and 1 output network tensors.',
      '[V] [TRT] Engine generation completed in 1 seconds.',
    ];
    checkProblems(log.join('\n'), [
      {
        severity: 'information',
        count: 3,
        message: 'X had no valid tactics 3 times, for 2 layers; other kernels were used',
      },
      { severity: 'information', count: 1, message: /^Y had no valid tactics once, for 1 layer/ },
    ]);
  });

  it('is a warning on the layer that the log ends on', () => {
    checkProblems([START, declines('a', 'X'), declines('b', 'X'), declines('b', 'Y')].join('\n'), [
      { severity: 'warning', layer: 'b', count: 2, message: /X and Y/ },
      { severity: 'information', count: 1 },
      { code: 'log-cut-off' },
    ]);
  });

  it('is no warning once a runner has offered a tactic', () => {
    checkProblems([START, runner('a', 'X'), '[V] [TRT] Tactic: 0x1 Time: 2', declines('a', 'Y')].join('\n'), [
      { severity: 'information' },
      { code: 'log-cut-off' },
    ]);
  });

  it('is the error when the build fails on the layer', () => {
    const { problems, verdict } = diagnosisOf(sample('failed-build'));
    assertLike(problems[0], {
      severity: 'error',
      layer: /ripeness/,
      message: /no valid tactics from CudaDepthwiseConvolution and CaskConvolution/,
    });
    assert.equal(problems[0].related.filter(({ message }) => message.endsWith('has no valid tactics')).length, 4);
    assert.match(verdict.text, /^Failed in tactic timing: no valid tactics for \/head/);
  });
});

describe('findings', () => {
  const summary = (enqueue, copy, tail, ...more) =>
    [
      banner('RUNNING'),
      ...more,
      `[I] Enqueue Time: min = 0 ms, median = ${enqueue} ms`,
      `[I] D2H Latency: min = 0 ms, median = ${copy} ms`,
      `[I] GPU Compute Time: min = 9 ms, median = 10 ms, percentile(99%) = ${tail} ms`,
      banner('PASSED'),
    ].join('\n');

  it('leaves a healthy run alone', () => {
    checkProblems(summary(1, 1, 11), []);
    checkProblems(profiled(['a', 'b', 'c', 'd', 'e'].map((name) => [name, 1])), []);
  });

  it('works out what limits a benchmark', () => {
    checkProblems(summary(9, 12, 20), [
      { code: 'enqueue-bound', message: /9 ms.*10 ms/ },
      { code: 'transfer-bound', message: /from the GPU takes 12 ms/ },
      { code: 'gpu-time-unstable', message: /20 ms/ },
    ]);
  });

  it('suggests a CUDA graph, except with data-dependent shapes', () => {
    const advice = (...more) =>
      diagnosisOf(summary(9, 1, 11, ...more))
        .problems[0].suggestions.map(({ text }) => text)
        .join();
    assert.match(advice(), /--useCudaGraph/);
    assert.doesNotMatch(
      advice('[I] [TRT] [GpuLayer] DEVICE_TO_SHAPE_HOST: count[DevicetoShapeHostCopy]'),
      /--useCudaGraph/,
    );
  });

  it("gives the reformats' share", () => {
    checkProblems(
      profiled([
        ['a', 3],
        ['Reformatting CopyNode for Input Tensor 0 to a', 1],
      ]),
      [{ code: 'reformat-heavy', message: /25% .*\(1 ms in 1 layer\)/ }],
    );
  });

  it('sees that a log is cut at both ends', () => {
    const log = [
      runner('a', 'X'),
      '[V] [TRT] After reformat layers: 3 layers',
      '[V] [TRT] Engine generation completed in 1 seconds.',
      'Layer(X): a, Tactic: 0,  -> ',
    ];
    checkProblems(log.join('\n'), [{ code: 'log-cut-off', message: /both ends.*1 of the engine's 3 layers/ }]);
  });

  it('makes one problem of repeats, and of a warning in several records', () => {
    checkProblems(
      `
      [W] [TRT] encountered issues when converting weights between types
      [W] [TRT] - 6 weights are affected by this issue: Detected subnormal FP16 values.
      [W] [TRT] - 2 weights are affected by this issue: Detected values less than smallest positive FP16 subnormal value
      [W] [TRT] pool 1 is odd
      [W] [TRT] pool 22 is odd
    `,
      [
        { message: /6 subnormal, 2 clamped/, count: 1 },
        { code: 'tensorrt-warning', count: 2 },
      ],
    );
  });
});

describe('the verdict', () => {
  it('gives the figures of a passed run', () => {
    assert.match(
      diagnosisOf(sample('passed-fp16')).verdict.text,
      /^Passed · 206.5 qps · median 5.02 ms · built in 2 min 12 s$/,
    );
  });

  it('counts the layers of a running build', () => {
    const log = [
      '[V] [TRT] After concat removal: 1316 layers',
      ...['a', 'b'].map((name) => `[V] [TRT] =============== Computing costs for ${name}`),
      '',
    ];
    assert.equal(diagnosisOf(log.join('\n'), false).verdict.text, 'No ending yet · timing layer 2 of 1,316');
  });
});

describe('a suggested command', () => {
  const commandFor = (flags, version) =>
    diagnosisOf(
      `${banner('RUNNING', flags, version)}\n[I] [TRT] Some tactics do not have sufficient workspace memory to run.`,
    ).problems[0].suggestions[0].command.line;

  it("is spelt for the run's version, and never lowers the workspace", () => {
    assert.equal(commandFor('--workspace=64', '8203'), 'trtexec --onnx=berry.onnx --workspace=4096');
    assert.equal(
      commandFor('--workspace=8000 --fp16', '8502'),
      'trtexec --onnx=berry.onnx --fp16 --memPoolSize=workspace:16000',
    );
  });

  it('is quoted for its shell', () => {
    assert.equal(
      editCommand('trtexec --onnx=my $(model).onnx --a', ['--b'], ['--a']),
      "trtexec '--onnx=my $(model).onnx' --b",
    );
    assert.equal(
      editCommand("C:\\Program Files\\trtexec.exe --onnx=it's.onnx", [], []),
      "& 'C:\\Program Files\\trtexec.exe' '--onnx=it''s.onnx'",
    );
  });
});
