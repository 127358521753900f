import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { EXPLANATIONS, explanationOf } from '../../src/core/diagnosis/explanations';
import { rankedProblems } from '../../src/core/features/problems';
import { outputOf } from '../cli/trtlog';
import { analyze } from '../support/logs';

const RELEASED = readFileSync('test/rules/released-codes.txt', 'utf8').trim().split('\n');

describe('released codes', () => {
  it('are all still explained', () => {
    assert.deepEqual(
      RELEASED.filter((code) => !explanationOf(code)),
      [],
    );
  });

  it('are the only ones that a rule is split from', () => {
    const splits = Object.values(EXPLANATIONS)
      .flat()
      .filter(({ splitFrom }) => splitFrom !== undefined);
    assert.deepEqual(
      splits.filter(({ code, splitFrom }) => RELEASED.includes(code) || !RELEASED.includes(splitFrom)),
      [],
    );
  });

  const { example } = explanationOf('python-file-missing');

  it('stand in settings for the codes that were split from them, unless those are set too', () => {
    const severityWith = (overrides) => rankedProblems(analyze(example), overrides)[0]?.severity;
    assert.equal(severityWith({ 'python-exception': 'off' }), undefined);
    assert.equal(severityWith({ 'python-exception': 'off', 'python-file-missing': 'warning' }), 'warning');
  });

  it('stand for them in --ignore', () => {
    assert.match(outputOf(['check', '-'], 1, example), /python-file-missing/);
    assert.doesNotMatch(outputOf(['check', '-', '--ignore', 'python-exception'], 1, example), /python-file-missing/);
  });
});
