import assert from 'node:assert/strict';
import { assertLike, banner, diagnosisOf } from '../support/logs';

const rootOf = (...lines) => diagnosisOf(lines.join('\n')).problems.find(({ rootCause }) => rootCause);
const adviceOf = ({ suggestions }) => suggestions.map(({ text }) => text).join('\n');
const started = (flags, version = '100300') => banner('RUNNING', flags, version);
const unbuilt = (layer) =>
  `[E] [TRT] Error Code 10: Internal Error (Could not find any implementation for node ${layer}.)`;
const scratch = (layer, needed, available) =>
  `[E] [TRT] Error Code 4: Internal Error (plugin node ${layer} requires ${needed} bytes of scratch space, but only ${available} is available.)`;
const SHORT = '[W] [TRT] Skipping tactic 3 due to insufficient memory on requested size of 900 detected for tactic 4.';
const FULL = '[W] [TRT] Tactic Device request: 900MB Available: 300MB. Device memory is insufficient to use tactic.';
const THREW = '[E] [TRT] 9: Skipping tactic 0x1 due to exception CUDA error 2 allocating 900-byte buffer';

describe('a layer without an implementation', () => {
  for (const [name, lines, cause, advice] of [
    ['a full GPU', [FULL, SHORT, unbuilt('up')], /GPU ran out of memory/, /^Stop other programs[^\n]*$/],
    ['an exception about memory', [THREW, unbuilt('up')], /GPU ran out of memory/, /^Stop other programs[^\n]*$/],
    ['an unlimited workspace', [started(), SHORT, unbuilt('up')], /already all/, /^Stop other programs[^\n]*$/],
    [
      'a set workspace',
      [started('--memPoolSize=workspace:64'), SHORT, unbuilt('up')],
      /of 64.0 MiB/,
      /^Raise.*\nStop[^\n]*$/,
    ],
    ['the old default workspace', [started('', '8203'), unbuilt('up')], /of 16.0 MiB/, /--workspace=4096/],
    [
      'a misread size',
      [started('--memPoolSize=workspace:512MiB'), SHORT, unbuilt('up')],
      /512MiB as 512 bytes/,
      /^Give the size.*workspace:512`\.$/,
    ],
    [
      'an allocation that failed',
      ['[E] [TRT] Error Code 2: OutOfMemory (no further information)', SHORT, unbuilt('up')],
      /GPU ran out/,
      /^Stop other programs[^\n]*$/,
    ],
    [
      "version 7's hint",
      ['[E] [TRT] Try increasing the workspace size.', unbuilt('up')],
      /workspace limit/,
      /Stop other/,
    ],
    [
      'mixed types',
      ['[E] [TRT] 9: Skipping tactic 0x0 due to exception Mismatched type for tensor t', unbuilt('{ForeignNode[a]}')],
      /another type/,
      /one floating-point type/,
    ],
    ['a plugin', [unbuilt('PLUGIN_V2_Sieve_0')], /plugin likely accepts none/, /cast/],
    ['a fused group', [unbuilt('{ForeignNode[a...b]}')], /graph compiler/, /newest/],
    ['a quantized layer', [unbuilt('w + QuantizeLinear_1 + up')], /no quantized kernel/, /unquantized/],
    ['nothing more', [started(), unbuilt('up')], /^Every candidate/, /another precision/],
  ]) {
    it(`is explained by ${name}`, () => {
      const root = rootOf(...lines);
      assertLike(root, { code: 'no-implementation-for-node', cause });
      assert.match(adviceOf(root), advice);
    });
  }
});

describe("a plugin's scratch space", () => {
  it('calls for a larger workspace where the limit is small', () => {
    assert.match(adviceOf(rootOf(scratch('sieve', 2 ** 26, 2 ** 20))), /^Raise the workspace/);
  });

  it('calls for smaller shapes where the GPU is the limit', () => {
    assert.match(adviceOf(rootOf(scratch('sieve', 2 ** 37, 2 ** 34))), /^Lower the largest batch/);
    assert.match(adviceOf(rootOf(scratch('PLUGIN_V2_GPTAttention_0', 2 ** 34, 2 ** 32))), /max_num_tokens/);
  });
});

describe('running out of GPU memory', () => {
  const asked = (call, bytes) => `[E] [TRT] ${call}: Error Code 2: OutOfMemory (Requested size was ${bytes} bytes.)`;

  it('is put down to a shape where no GPU would do', () => {
    assertLike(rootOf(asked('IBuilder::buildSerializedNetwork', 2 ** 42)), { cause: /unbounded shape/ });
  });

  it('gets advice on the workspace only during a build', () => {
    assert.match(adviceOf(rootOf(asked('IBuilder::buildSerializedNetwork', 2 ** 32))), /workspace/);
    assert.doesNotMatch(adviceOf(rootOf(asked('ICudaEngine::createExecutionContext', 2 ** 32))), /workspace/);
  });

  it("is put down to the workspace in version 7's cost computation", () => {
    assertLike(rootOf('[E] [TRT] tactics.cpp (12) - OutOfMemory Error in computeCosts: 0'), {
      cause: /workspace limit/,
    });
  });

  it('is told apart in PyCUDA and in a conversion', () => {
    const raised = (file, exception) =>
      rootOf('Traceback (most recent call last):', `  File "/tensorrt_llm/${file}", line 3, in main`, exception);
    assert.match(
      adviceOf(raised('run.py', 'pycuda._driver.MemoryError: cuMemAlloc failed: out of memory')),
      /buffers once/,
    );
    assertLike(
      raised('convert_checkpoint.py', 'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.'),
      {
        message: /2.00 GiB/,
        cause: /whole source model/,
      },
    );
  });
});
