import fc from 'fast-check';
import assert from 'node:assert/strict';
import { Analyzer } from '../src/core/analyzer';
import { hover } from '../src/core/features/hover';
import { outline } from '../src/core/features/outline';
import { toSpan } from '../src/core/features/ranges';
import { LIMITS } from '../src/core/model/limits';
import { runReport } from '../src/core/report/run-report';
import { answers, LOGS, SEEDED } from './support/answers';
import { PARSER_FAILURE, PYTHON_FAILURE } from './support/fixtures';
import { FORMS } from './support/forms';
import { analyze, assertLike, banner, piecesOf } from './support/logs';

const FILLER = `${'the weather is fine '.repeat(50)}\n`.repeat(140);

/** The last is longer than the window of text that is held back. */
const savedLog = fc
  .tuple(
    fc.constantFrom(...Object.values(LOGS), LOGS.passed.repeat(2)),
    fc.constantFrom((text) => text, ...Object.values(FORMS)),
  )
  .map(([log, save]) => save(log));
const fraction = fc.noBias(fc.integer({ min: 0, max: 1e6 })).map((part) => part / 1e6);
const at = (text, part) => Math.floor(text.length * part);

/** Stretches of different logs with rubbish between them. */
const garbledLog = fc
  .array(
    fc.tuple(
      savedLog,
      fraction,
      fraction,
      fc.constantFrom('', '\n', '\r', '\x1b[', '\0', '(', '\ud83c', ' [E] ', 'Killed'),
    ),
    { minLength: 1, maxLength: 4 },
  )
  .map((parts) =>
    parts
      .map(
        ([log, from, length, rubbish]) => log.slice(at(log, from), at(log, from) + Math.floor(8000 * length)) + rubbish,
      )
      .join(''),
  );

function* spansIn(value, seen = new Set()) {
  if (!value || typeof value !== 'object' || seen.has(value)) return;
  seen.add(value);
  if ('endColumn' in value) yield value;
  else for (const child of Object.values(value)) yield* spansIn(child, seen);
}

describe('the analyzer', () => {
  it('gives the same analysis for any chunking, with snapshots in between', () => {
    const cuts = fc.array(fc.tuple(fraction, fc.option(fc.boolean())), { maxLength: 12 });
    const property = fc.property(fc.oneof(savedLog, garbledLog), cuts, (text, steps) => {
      const analyzer = new Analyzer();
      let done = 0;
      for (const [part, ended] of steps.sort(([a], [b]) => a - b)) {
        analyzer.push(text.slice(done, (done = at(text, part))));
        if (ended !== null) analyzer.snapshot({ ended });
      }
      analyzer.push(text.slice(done));
      assert.deepEqual(analyzer.snapshot({ ended: true }), analyze(text));
    });
    fc.assert(property, SEEDED);
  });

  it('never changes a snapshot, whatever text comes later', () => {
    const property = fc.property(fc.oneof(savedLog, garbledLog), fraction, savedLog, (text, part, later) => {
      const analyzer = new Analyzer();
      analyzer.push(text.slice(0, at(text, part)));
      const snapshot = analyzer.snapshot({ ended: false });
      // Text is held back a window at a time, so the readers must be given enough to go on.
      analyzer.push(`${text.slice(at(text, part))}${later}\n${FILLER}`);
      analyzer.snapshot({ ended: true });
      assert.deepEqual(snapshot, analyze(text.slice(0, at(text, part)), false));
    });
    fc.assert(property, { ...SEEDED, numRuns: 40 });
  });

  it('gives the same analysis one character at a time', () => {
    for (const save of [
      FORMS.CRLF,
      FORMS['colour codes'],
      FORMS['pasted colour codes'],
      FORMS['line breaks turned into spaces'],
    ]) {
      const text = save(PARSER_FAILURE + PYTHON_FAILURE);
      const analyzer = new Analyzer();
      for (const character of text.split('')) analyzer.push(character);
      assert.deepEqual(analyzer.snapshot({ ended: true }), analyze(text));
    }
  });

  it('keeps every range inside a log that was cut, spliced and garbled', () => {
    const property = fc.property(garbledLog, (text) => {
      const analysis = analyze(text);
      const lines = text.split(/\r\n|\r|\n/);
      const symbols = (list) => list.flatMap(({ range, children }) => [toSpan(range), ...symbols(children ?? [])]);
      for (const span of [...spansIn([analysis, analysis.diagnoses.map(runReport)]), ...symbols(outline(analysis))]) {
        const isInside =
          span.column >= 0 && span.column <= lines[span.line]?.length && span.endColumn <= lines[span.endLine]?.length;
        assert.ok(isInside && (span.endLine - span.line || span.endColumn - span.column) >= 0, JSON.stringify(span));
      }
      for (const { outcome, problems } of analysis.diagnoses) {
        assert.equal(problems.filter(({ rootCause }) => rootCause).length, Number(outcome === 'failed'));
        assert.equal(
          problems.some(({ severity }) => severity === 'error'),
          outcome === 'failed',
        );
      }
      for (const piece of piecesOf(text).slice(0, 40))
        hover(analysis, piece, { line: piece.line, column: piece.endColumn - 3 }, () => '');
    });
    fc.assert(property, { ...SEEDED, numRuns: 400 });
  });

  it('does not read a half-written last line until the text has ended', () => {
    const text = '[I] [TRT] Total Activation Memory: 1048';
    assert.deepEqual(analyze(text, false).diagnoses, []);
    assert.equal(analyze(text, true).diagnoses[0].run.engines[0].builds[0].activationBytes, 1048);
  });

  it("finds nothing in text that is not TensorRT's", () => {
    for (const text of [
      '',
      '\n\n',
      'ERROR:root:disk full\nTraceback (most recent call last):\nOSError: no space\nKilled',
    ])
      assert.deepEqual(analyze(text).diagnoses, []);
  });

  it('says what it left out past a limit, and still finds the root cause', () => {
    const words = Array.from({ length: LIMITS.messagesPerRun + 7 }, (_, index) =>
      index.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]),
    );
    const log = [
      banner('RUNNING'),
      ...words.map((word) => `[W] [TRT] ${word} is odd`),
      '[E] Cannot open engine file: a.plan',
      banner('FAILED'),
    ];
    const { problems } = analyze(log.join('\n')).diagnoses[0];
    assert.equal(problems[0].code, 'engine-file-io');
    assertLike(
      problems.find(({ code }) => code === 'limit-reached'),
      { severity: 'warning', message: /7 messages/ },
    );
  });
});

describe('a log as people save it', () => {
  for (const [form, save] of Object.entries(FORMS)) {
    it(`gives the same answers with ${form}`, () => {
      for (const log of Object.values(LOGS)) assert.deepEqual(answers(save(log)), answers(log));
    });
  }
});
