import assert from 'node:assert/strict';
import { PARSER_FAILURE, PYTHON_FAILURE } from '../support/fixtures';
import { assertLike, banner, checkProblems, diagnosisOf } from '../support/logs';

const NO_IMPLEMENTATION =
  '[E] [TRT] 10: Error Code 10: Internal Error (Could not find any implementation for node up.)';
const OUT_OF_MEMORY = '[E] [TRT] 2: Error Code 2: OutOfMemory (no further information)';
const SKIPPED =
  '[W] [TRT] Skipping tactic 1 due to insufficient memory on requested size of 64 detected for tactic 0x1.';
const BUILT = '[I] [TRT] Engine generation completed in 2 seconds.';

describe('the root cause', () => {
  it('is the layer, not the assertion that follows', () => {
    checkProblems(
      `
      [E] [TRT] «Error Code 10: Internal Error (Could not find any implementation for node {ForeignNode[a...b]}.)»
      [E] [TRT] Error Code 2: Internal Error (Assertion engine != nullptr failed. )
    `,
      [{ code: 'no-implementation-for-node', layer: '{ForeignNode[a...b]}', rootCause: true, relatedLines: [2] }],
    );
  });

  it("names a parser failure's node and operator", () => {
    checkProblems(PARSER_FAILURE, [
      {
        code: 'onnx-parse-failed',
        layer: '放大_1',
        message: /lanczos.*\(node 放大_1, Resize\)/,
        span: { line: 13, endLine: 14 },
      },
    ]);
  });

  it("holds the traceback, the crash and the last frame of the user's own code", () => {
    checkProblems(PYTHON_FAILURE, [
      { code: 'engine-wrong-gpu', message: /built for compute 8.9.*is 8.7/, relatedLines: [4, 8, 9] },
    ]);
  });

  it('is a known cause rather than an earlier error that says little', () => {
    checkProblems('[E] [TRT] something odd\n[E] [TRT] «Magic tag does not match»', [
      { code: 'engine-magic-tag', relatedLines: [1] },
    ]);
  });

  it('can be an error that no rule knows', () => {
    checkProblems(
      `${banner('RUNNING')}\n[E] «Error[4]: Error Code 4: Internal Error (pool: window too large)»\n[E] Engine set up failed\n${banner('FAILED')}`,
      [{ code: 'tensorrt-error', message: 'pool: window too large', rootCause: true, relatedLines: [3, 4] }],
    );
  });

  it('takes in the evidence before it, and its advice', () => {
    const { problems } = diagnosisOf(
      [banner('RUNNING'), OUT_OF_MEMORY, SKIPPED, NO_IMPLEMENTATION, banner('FAILED')].join('\n'),
    );
    assertLike(problems, [{ code: 'no-implementation-for-node', message: /for lack of memory/ }]);
    assert.match(problems[0].suggestions[0].text, /^Stop other programs/);
  });

  it('does not blame tactics that were skipped for another layer', () => {
    const log = [
      '[V] [TRT] Original: 2 layers',
      '[V] [TRT] --------------- Timing Runner: down (X)',
      SKIPPED,
      '[V] [TRT] --------------- Timing Runner: up (X)',
      NO_IMPLEMENTATION,
    ];
    checkProblems(log.join('\n'), [{ message: 'No implementation for up' }, { code: 'tactic-skipped-memory' }]);
  });

  it('is the occurrence that the builder did not get over', () => {
    checkProblems([OUT_OF_MEMORY, SKIPPED, OUT_OF_MEMORY.replace('2: ', '«2: ') + '»'].join('\n'), [
      { code: 'gpu-out-of-memory', count: 2 },
      { code: 'tactic-skipped-memory' },
    ]);
  });

  it('tells a plugin that is missing at load time from an unsupported operator', () => {
    checkProblems(
      '[E] [TRT] getPluginCreator could not find plugin: Vote version: 1\n[E] [TRT] Cannot deserialize plugin since corresponding IPluginCreator not found in Plugin Registry',
      [{ code: 'plugin-missing-at-deserialize', message: /plugin Vote/ }],
    );
  });

  it('has a second unsupported operator beside it', () => {
    const log = ['Vote', 'Tally']
      .map((operator) => `[E] [TRT] getPluginCreator could not find plugin: ${operator} version: 1`)
      .join('\n');
    checkProblems(log, [
      { message: /Vote/, rootCause: true },
      { message: /Tally/, severity: 'error', rootCause: false },
    ]);
  });

  it('is an error that was flushed early rather than a bare "failed"', () => {
    checkProblems(
      [
        banner('RUNNING'),
        '[E] [TRT] pool is odd',
        '[I] [TRT] Detected 1 inputs and 1 output network tensors.',
        banner('FAILED'),
      ].join('\n'),
      [{ code: 'tensorrt-error', rootCause: true }],
    );
  });

  it('is inferred for a converter that got None', () => {
    checkProblems(
      `
      DEBUG: [TRTorch] - Lowered: graph(%x : Tensor): %a : Tensor = aten::batch_norm(%x, %n, %n, %m) %b : Tensor = aten::batch_norm(%a, %w, %c, %m)
      Traceback (most recent call last):
      «RuntimeError: Expected ivalue->isTensor() to be true but got false
      Requested unwrapping of arg IValue assuming it was N2at6TensorE however type is NoneType»
    `,
      [{ code: 'torchtrt-unwrap-none', message: /likely for batch_norm .*\(1 node\)/ }],
    );
  });

  it("blames the DLA partition that was being timed, with the driver's lines", () => {
    checkProblems(
      `
      [V] [TRT] Original: 2 layers
      [V] [TRT] --------------- Timing Runner: {ForeignNode[a...c]} (DLA)
      Module_id 33 Severity 2 : Failed to bind output tensor.
      [E] [TRT] Error Code 1: DLA (Failure to submit program to DLA engine.)
    `,
      [{ code: 'dla-submit-failed', layer: '{ForeignNode[a...c]}', relatedLines: [3] }],
    );
  });

  it('has an empty calibration as its evidence', () => {
    checkProblems(
      '[I] [TRT] Starting Calibration.\n[I] [TRT] Post Processing Calibration data in 1e-06 seconds.\n[E] [TRT] 1: Unexpected exception _Map_base::at',
      [{ code: 'calibration-map-at', message: /no batch/, layer: undefined, relatedLines: [2] }],
    );
  });
});

describe('the outcome', () => {
  const cases = [
    [
      'errors that a passed run survived',
      [banner('RUNNING'), '[E] [TRT] pool is odd', OUT_OF_MEMORY, banner('PASSED')],
      'passed',
    ],
    ['a crash after the closing banner', [banner('RUNNING'), banner('PASSED'), 'Segmentation fault'], 'failed'],
    ['a failed load and then a build that works', ['[TRT] [E] Magic tag does not match', BUILT], 'failed'],
    [
      'an error after which timing went on',
      [banner('RUNNING'), '[E] [TRT] pool is odd', '[V] [TRT] --------------- Timing Runner: a (X)'],
      'incomplete',
    ],
    ['trtexec without its closing banner', [banner('RUNNING'), BUILT], 'incomplete'],
    ['a second build that is under way', [BUILT, '[V] [TRT] Original: 3 layers'], 'incomplete'],
    ["the application's own error", [BUILT, 'ERROR:camera:no frame'], 'passed'],
    [
      'an unsupported operator that runs in PyTorch',
      ['INFO: [Torch-TensorRT] - Unsupported operator: aten::histc(Tensor self)', BUILT],
      'passed',
    ],
    [
      'a fatal failure that is logged as a warning',
      ['[W] [TRT] CUDA initialization failure with error: 35.'],
      'failed',
    ],
    ['an exception after the build', [BUILT, 'Traceback (most recent call last):', 'OSError: disk full'], 'failed'],
  ];
  for (const [what, lines, expected] of cases) {
    it(`of ${what} is ${expected}`, () => {
      const { outcome, problems } = diagnosisOf(lines.join('\n'));
      assert.deepEqual(
        [outcome, problems.some(({ severity }) => severity === 'error')],
        [expected, expected === 'failed'],
      );
    });
  }

  it('waits with an error that need not be fatal while the log is growing', () => {
    assert.deepEqual(
      [false, true].map((ended) => diagnosisOf(`${OUT_OF_MEMORY}\n`, ended).outcome),
      ['incomplete', 'failed'],
    );
  });
});
