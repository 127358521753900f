import assert from 'node:assert/strict';
import { requiredLiterals } from '../../src/core/rules/literals';

describe('the literals that a pattern requires one of', () => {
  const cases = [
    [/^Cannot open (?<file>\S+) now/, 'Cannot open '],
    [/berries?: \(ripe\)\./, ': (ripe).'],
    [/plums{0,2}/, 'plum'],
    [/ab+?cd/, 'cd'],
    [/a(?:much longer part)?bc/, 'bc'],
    [/ab(?!much longer part)/, 'ab'],
    [/[(|]ab\d\n\x41\u0041/, 'ab'],
    [/\p{Letter}ab/u, 'ab'],
    [/pears|plums/, 'pears', 'plums'],
    [/a (?<fruit>pear|(?:red|blue) berry)/, 'pear', ' berry'],
    [/ab(?:pears|)/, 'ab'],
    [/pears|\d+/, 'pears', ''],
    [/pears/i, ''],
  ];
  for (const [pattern, ...literals] of cases)
    it(`are ${JSON.stringify(literals)} for ${pattern}`, () => assert.deepEqual(requiredLiterals(pattern), literals));
});
