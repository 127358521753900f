import fc from 'fast-check';
import assert from 'node:assert/strict';
import { answers, LOGS, SEEDED } from '../support/answers';
import { CRASHED_SCRIPT } from '../support/fixtures';
import { analyze, checkProblems, dedent } from '../support/logs';
import { interleave, labellingWrapper, wrapEach, wrapper } from '../support/wrappers';

const logName = fc.constantFrom(...Object.keys(LOGS));
const CLEAN = Object.fromEntries(Object.entries(LOGS).map(([name, log]) => [name, answers(log)]));
const inAnyOrder = (list) => list.map((answer) => JSON.stringify(answer)).sort();
const processesIn = (text) => analyze(text).diagnoses.map(({ run }) => run.process);

describe('a wrapper', () => {
  it('changes no answer, whatever it is made of', () => {
    const property = fc.property(logName, wrapper, (name, wrap) => {
      assert.deepEqual(answers(wrapEach(LOGS[name], wrap)), CLEAN[name]);
    });
    fc.assert(property, { ...SEEDED, numRuns: 300 });
  });

  it('changes no answer with another wrapper around it', () => {
    const property = fc.property(logName, wrapper, wrapper, (name, inner, outer) => {
      const wrap = (line) => `${outer(line).trimEnd()} ${inner(line)}`;
      assert.deepEqual(answers(wrapEach(LOGS[name], wrap)), CLEAN[name]);
    });
    fc.assert(property, SEEDED);
  });

  it('lets labelled logs be interleaved in any order', () => {
    const names = fc.array(logName, { minLength: 2, maxLength: 4 });
    const order = fc.array(fc.nat(11), { minLength: 1, maxLength: 30 });
    const property = fc.property(names, order, labellingWrapper, (chosen, turns, wrap) => {
      const text = interleave(
        chosen.map((name) => LOGS[name]),
        turns,
        wrap,
      );
      assert.deepEqual(inAnyOrder(answers(text)), inAnyOrder(chosen.flatMap((name) => CLEAN[name])));
    });
    fc.assert(property, SEEDED);
  });

  it('is left out of what a problem underlines', () => {
    checkProblems(
      `
      0:00:01 {job 17}: [03/04/2026-10:00:00] [TRT] [I] Loaded engine size: 9 MiB
      0:00:02 {job 17}: Traceback (most recent call last):
      0:00:02 {job 17}:   File "/opt/orchard/app/grade.py", line 31, in main
      0:00:03 {job 17}: «KeyError: 'ripeness'»
      `,
      [{ code: 'python-exception', rootCause: true }],
    );
  });

  it('is learned where it begins far into the file', () => {
    const before = 'Collecting a package that the job needs\n'.repeat(9000);
    assert.deepEqual(answers(before + wrapEach(CRASHED_SCRIPT, (line) => `<${line}> | `)), CLEAN.crashed);
  });

  it('gives every launcher’s ranks the same names', () => {
    for (const label of ['[rank#]: ', '[default#]:', '[4,#]<stdout>:', '#: ', '(RANK #) ']) {
      const text = interleave([LOGS.crashed, LOGS.python], [0, 1], (_, rank) => label.replace('#', rank));
      assert.deepEqual(processesIn(text).sort(), ['rank 0', 'rank 1'], label);
    }
  });

  it('does not take standard output and standard error for two processes', () => {
    const text = wrapEach(CRASHED_SCRIPT, (line) => `[grader] <${line > 3 ? 'stderr' : 'stdout'}> `);
    assert.deepEqual(answers(text), CLEAN.crashed);
  });

  it('does not take a level that only some lines have for a process', () => {
    const wrap = (line) => `[10:00:0${line}]${line > 3 ? 'W' : ' '}:\t [Step 1/2] `;
    assert.deepEqual(answers(wrapEach(CRASHED_SCRIPT, wrap)), CLEAN.crashed);
  });

  it('is not seen in text that merely lacks its line break', () => {
    const log = dedent(`
      Loading: [03/04/2026-10:00:00] [TRT] [I] Loaded engine size: 9 MiB
      [03/04/2026-10:00:00] [TRT] [I] Loaded engine size: 4 MiB
      Loading: [03/04/2026-10:00:00] [TRT] [I] Loaded engine size: 2 MiB
    `);
    assert.deepEqual(analyze(log).log.layout.wrappers, []);
    assert.deepEqual(processesIn(log), [undefined]);
  });
});
