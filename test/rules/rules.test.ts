import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { generatedFiles } from '../../scripts/generated-files';
import { EXPLANATIONS } from '../../src/core/diagnosis/explanations';
import { suggest } from '../../src/core/diagnosis/suggestions';
import { MESSAGE_RULES, ruleOf } from '../../src/core/rules/catalogue';
import { analyze, banner, runOf } from '../support/logs';

const ALL = Object.values(EXPLANATIONS).flat();

describe('the catalogue', () => {
  it('has each code once', () => {
    assert.equal(new Set(ALL.map(({ code }) => code)).size, ALL.length);
  });

  for (const { code, example } of ALL.filter((explanation) => explanation.example)) {
    it(`${code}: its example fires it, and no other cause`, () => {
      const problems = analyze(example).diagnoses.flatMap((run) => run.problems);
      const own = problems.find((problem) => problem.code === code);
      assert.ok(own, `got ${problems.map((problem) => problem.code)}`);
      assert.doesNotMatch(own.message, /undefined/);
      assert.deepEqual(
        problems.filter((problem) => problem !== own && ['error', 'warning'].includes(problem.severity)),
        [],
      );
      const isFailure =
        MESSAGE_RULES.includes(ruleOf({ code })) &&
        ruleOf({ code }).code === code &&
        ['cause', 'suspect', 'crash'].includes(ruleOf({ code }).role);
      if (isFailure) assert.equal(own.rootCause, true);
    });
  }

  it('names no trtexec flag to a Python user', () => {
    const run = runOf('[03/04/2026-10:00:00] [TRT] [I] Loaded engine size: 1 MiB');
    for (const { code, cause, advice } of ALL) {
      // Every piece of advice is tried, whatever its condition.
      const unconditional = advice.map((item) => (typeof item === 'string' ? item : { ...item, when: undefined }));
      const texts = [cause, ...suggest(unconditional, { run }).map(({ text }) => text)];
      if (code !== 'trtexec-unknown-option')
        assert.doesNotMatch(texts.join(' ').replace(/`(?:polygraphy|mpirun|srun) [^`]*`/g, ''), /--[a-z]/, code);
    }
  });

  it('suggests no flag that the version lacks', () => {
    const lacking = {
      '8003': /--(?:memPoolSize|dumpLayerInfo|precisionConstraints|staticPlugins)/,
      '100300': /--(?:workspace|explicitBatch)/,
      '110000': /--(?:fp16|int8|useCudaGraph|useSpinWait|noDataTransfers|precisionConstraints)/,
    };
    for (const [version, flags] of Object.entries(lacking)) {
      const advice = ALL.filter(({ code }) => code !== 'trtexec-unknown-option').flatMap((rule) => rule.advice);
      const unconditional = advice.map((item) => (typeof item === 'string' ? item : { ...item, when: undefined }));
      assert.doesNotMatch(
        suggest(unconditional, { run: runOf(banner('RUNNING', '', version)) })
          .map(({ text }) => text)
          .join(' '),
        flags,
      );
    }
  });
});

describe('generated files', () => {
  for (const [file, text] of Object.entries(generatedFiles())) {
    it(`${file} is current`, () => assert.ok(readFileSync(file, 'utf8') === text, 'run `npm run generate`'));
  }
});
