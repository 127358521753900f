import assert from 'node:assert/strict';
import { loadTokenizer, type Token } from '../support/textmate';

const TIMES = ['', '+0:07', '+59:59', '+1:02:03', '+100:02:03'];
const MESSAGES = [
  'Error[2]: no tactic for FP16',
  'Engine built in 2.5 seconds',
  '=== Build Options ===',
  'Tactic: 0x5a Time: 0.25',
  'Traceback (most recent call last):',
  '  File "app.py", line 3, in main',
  'KeyError: 3',
  '&&&& FAILED TensorRT.trtexec # trtexec --fp16',
  '',
];

describe("the grammar, on the readable view's compact form", () => {
  let tokenize: (line: string) => Token[];
  before(async () => (tokenize = await loadTokenizer()));

  /** The scope of each character. */
  const scopesOf = (line: string) => tokenize(line).flatMap(({ text, scope }) => Array.from(text, () => scope));

  for (const letter of ['E', 'W', 'I', 'V', ' ']) {
    const prefix = letter === ' ' ? '' : `[${letter}] `;
    const gutters = [`${letter} │ `, ...TIMES.map((time) => `${letter} ${time.padStart(8)} │ `)];

    it(`colours a message after "${letter}" as in a full line`, () => {
      for (const gutter of gutters) {
        for (const message of MESSAGES) {
          const expected = scopesOf(prefix + message).slice(prefix.length);
          assert.deepEqual(scopesOf(gutter + message).slice(gutter.length), expected, gutter + message);
        }
      }
    });

    it(`colours the gutter of "${letter}" as a prefix`, () => {
      const faint = 'comment.prefix.tensorrt-log';
      for (const gutter of gutters.flatMap((gutter) => [gutter, gutter.trimEnd()])) {
        const [mark, ...rest] = scopesOf(gutter);
        assert.equal(mark, prefix ? scopesOf(prefix)[1] : faint, gutter);
        assert.deepEqual([...new Set(rest)], [faint], gutter);
      }
    });
  }

  it('leaves other lines with a bar alone', () => {
    for (const line of ['E  │ a cell', 'W   weight │ a cell', 'E    +0:07 | a cell'])
      assert.deepEqual([...new Set(scopesOf(line))], ['source.tensorrt-log'], line);
  });
});
