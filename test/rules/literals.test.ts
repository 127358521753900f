import assert from 'node:assert/strict';
import { requiredLiteral } from '../../src/core/rules/literals';

describe('the literal that a pattern requires', () => {
  const cases = [
    [/^Cannot open (?<file>\S+) now/, 'Cannot open '],
    [/berries?: \(ripe\)\./, ': (ripe).'],
    [/plums{0,2}/, 'plum'],
    [/ab+?cd/, 'cd'],
    [/a(?:much longer part)?bc/, 'bc'],
    [/ab(?!much longer part)/, 'ab'],
    [/[(|]ab\d\n\x41\u0041/, 'ab'],
    [/\p{Letter}ab/u, 'ab'],
    [/pears|plums/, ''],
    [/pears/i, ''],
  ];
  for (const [pattern, literal] of cases)
    it(`is "${literal}" for ${pattern}`, () => assert.equal(requiredLiteral(pattern), literal));
});
