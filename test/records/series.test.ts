import fc from 'fast-check';
import assert from 'node:assert/strict';
import { Analyzer } from '../../src/core/analyzer';
import { SEEDED } from '../support/answers';
import { banner, recordsOf } from '../support/logs';

const time = fc.integer({ min: 1, max: 400 }).map((hundredths) => String(hundredths / 100));
const id = fc.constantFrom('0x00000000000003e8', '0x5ca1ab1e', '-42', '7');
const kernel = fc.constantFrom('sm87_quince_128x64', 'sm87_medlar_32x32');

const timing = fc.oneof(
  fc.tuple(id, time).map(([tactic, ms]) => [`[V] [TRT] Tactic: ${tactic} Time: ${ms}`]),
  fc
    .tuple(kernel, id, time)
    .map(([name, tactic, ms]) => [`[V] [TRT] Tactic Name: ${name} Tactic: ${tactic} Time: ${ms}`]),
  fc
    .tuple(kernel, id, time)
    .map(([name, tactic, ms]) => [
      `[V] [TRT] pip/conv + pip/relu Set Tactic Name: ${name} Tactic: ${tactic}`,
      `[V] [TRT] Tactic: ${tactic} Time: ${ms}`,
    ]),
);
const average = fc
  .tuple(time, time)
  .map(([gpu, host]) => [
    `[I] Average on 10 runs - GPU latency: ${gpu} ms - Host latency: ${host} ms (enqueue 0.02 ms)`,
  ]);
const myelinTiming = time.map((ms) => [`[V] [TRT]  (foreignNode)   12, ${ms}, 1.5, sm87_quince_128x64, 0x5ca1ab1e,`]);
/** The builder times nothing between naming its choices and its next runner. */
const choices = [
  '[V] [TRT] Formats and tactics selection completed in 2.5 seconds.',
  '[V] [TRT] pip/conv + pip/relu Set Tactic Name: sm87_medlar_32x32 Tactic: 7',
  '[V] [TRT] --------------- Timing Runner: stone (Pooling)',
];
const other = fc.constantFrom(
  '[V] [TRT] --------------- Timing Runner: pip/conv + pip/relu (CaskConvolution)',
  '[V] [TRT] --------------- Timing Runner: stone (Pooling)',
  '[V] [TRT] >>>>>>>>>>>>>>> Chose Runner Type: Pooling Tactic: 7',
  '[V] [TRT] Tactic: 7 Time: 0.001 Segmentation fault (core dumped)',
  '[V] [TRT] Tactic: 7 Time: inf',
  '[E] [TRT] 2: the orchard is on fire',
  `\n${banner('PASSED')}`,
  `\n${banner('RUNNING')}`,
);

/** Stretches of like rows, each within one second of the log's clock. */
const stretch = fc.oneof(
  ...[timing, average, myelinTiming].map((row) => fc.array(row, { minLength: 1, maxLength: 12 })),
  fc.array(timing, { minLength: 300, maxLength: 310 }),
  fc.array(average, { minLength: 900, maxLength: 910 }),
  fc.constant([choices]),
  { weight: 5, arbitrary: other.map((row) => [[row]]) },
);
const verboseLog = fc
  .array(fc.tuple(stretch, fc.integer({ min: 0, max: 1 })), { maxLength: 14, size: 'max' })
  .map((stretches) => {
    let second = 10;
    const stamped = stretches.flatMap(([rows, step]) => {
      second += step;
      return rows.flat().map((row) => (row.startsWith('\n') ? row.slice(1) : `[03/04/2026-10:00:${second}] ${row}`));
    });
    return `${stamped.join('\n')}\n`;
  });

function analysisOf(text, options, cut = 0) {
  const analyzer = new Analyzer(options);
  analyzer.push(text.slice(0, cut));
  analyzer.push(text.slice(cut));
  return analyzer.snapshot({ ended: true });
}

describe('a series of like rows', () => {
  it('is one record, between its first and last row', () => {
    const rows = [1, 2, 3, 4, 5].map((ms) => `[03/04/2026-10:00:00] [V] [TRT] Tactic: ${ms} Time: 0.${ms}\n`);
    assert.deepEqual(
      recordsOf(rows.join('')).map(({ line, series }) => [line, series?.rows]),
      [
        [0, 3],
        [4, undefined],
      ],
    );
  });

  it('gives the same analysis as its rows do one by one, wherever the text is cut', () => {
    const property = fc.property(verboseLog, fc.nat(40_000), (text, cut) => {
      assert.deepEqual(analysisOf(text, { findsSeries: true }, cut), analysisOf(text, { findsSeries: false }));
    });
    fc.assert(property, { ...SEEDED, numRuns: 60 });
  });
});
