import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';

export const trtlog = (words, input = '') =>
  spawnSync(process.execPath, ['dist/cli.js', ...words], { input, encoding: 'utf8', maxBuffer: 2 ** 28 });

export function outputOf(words, status = 0, input = '') {
  const result = trtlog(words, input);
  assert.equal(result.status, status, result.stderr);
  return result.stdout;
}

export const jsonOf = (words, input = '') => JSON.parse(outputOf([...words, '--json'], 0, input));
