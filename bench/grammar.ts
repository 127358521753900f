import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { findCodeServer, findDesktopCode } from '../scripts/programs.mjs';
import { loadTokenizer } from '../test/support/textmate';
import { print, ratio } from './measure';

/** Pieces that begin a pattern without ending it. Repeated, they make a pattern that backtracks show itself. */
const TEASERS = [
  ' ',
  '1',
  '1x',
  '(',
  '[',
  '%a',
  '%a : ',
  '> ',
  '=',
  '-',
  ', ',
  ' (a',
  'Half(',
  'a.',
  ' # /',
  '[03/04/2026-10:00:00] ',
  ': Fusing ',
];
const OPENINGS = [
  '',
  '[V] ',
  '[E] ',
  '[V] --------------- Timing Runner: ',
  'Layer(A): ',
  '[V] A: Fusing ',
  '[V] Name: ',
];

function builtInGrammar(): string | undefined {
  const roots = [findCodeServer(), findDesktopCode()].flatMap((program) =>
    program ? path.dirname(path.dirname(realpathSync(program))) : [],
  );
  const folders = roots.flatMap((root) =>
    ['share/code-server/lib/vscode', 'lib/vscode', 'resources/app', '.'].map((app) => path.join(root, app)),
  );
  return folders.map((folder) => path.join(folder, 'extensions/log/syntaxes/log.tmLanguage.json')).find(existsSync);
}

export async function benchGrammar(unit: string): Promise<void> {
  const ours = await loadTokenizer();
  const file = builtInGrammar();
  if (file) {
    const theirs = await loadTokenizer(file);
    const all = unit.split('\n');
    const lines = all.filter((line, index) => line.length < 20_000 && index % Math.ceil(all.length / 8000) === 0);
    print(
      "Grammar's speed, against the built-in log grammar",
      await ratio(
        () => lines.map(theirs),
        () => lines.map(ours),
      ),
      '×',
      { atLeast: 2 },
    );
  } else {
    console.log("Skipped the grammar's speed: no editor with a built-in log grammar was found.");
  }

  let worst = { growth: 0, line: '' };
  for (const opening of OPENINGS) {
    for (const teaser of TEASERS) {
      const [short, long] = [1900, 19_000].map((length) => `${opening}${teaser.repeat(length / teaser.length)}!`);
      const growth = await ratio(
        () => ours(long),
        () => Array.from({ length: 10 }, () => ours(short)),
      );
      if (growth > worst.growth) worst = { growth, line: `${opening}${teaser}…` };
    }
  }
  print(`Grammar's time per character on a ten times longer line, at worst`, worst.growth, '×', { atMost: 3 });
  if (worst.growth > 3) console.log(`  The line was: ${worst.line}`);
}
