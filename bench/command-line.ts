import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { madeUpLog } from './made-up-log';
import { node, print, ratio } from './measure';

const MB = 1e6;
const COUNT_LINES =
  "let n = 0; require('readline').createInterface({ input: require('fs').createReadStream(process.argv[1]), crlfDelay: Infinity }).on('line', () => n++);";

/** `unit` is whole runs, which are repeated to the sizes that are measured. */
export async function benchCommandLine(unit: string): Promise<void> {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'trtlog-bench-'));
  const repeated = (name: string, text: string, times: number) => {
    for (let copy = 0; copy < times; copy++) appendFileSync(path.join(folder, name), text);
    return path.join(folder, name);
  };
  const summary = (file: string) => () => node('dist/cli.js', 'summary', file, '--json');
  const copies = Math.max(1, Math.round((20 * MB) / unit.length));
  const tenfold = async (name: string, small: string, large: string) =>
    print(`Ten times the input, ${name}`, await ratio(summary(large), summary(small)), '×', { atMost: 12 });

  try {
    const large = repeated('large.log', unit, Math.round((200 * MB) / unit.length));
    print(
      'Summary of 200 MB, against counting its lines with readline',
      await ratio(summary(large), () => node('-e', COUNT_LINES, large)),
      '×',
      { atMost: 3 },
    );
    await tenfold('as more runs', repeated('runs.log', unit, copies), repeated('runs-10.log', unit, copies * 10));
    const flat = unit.replaceAll('\n', ' ');
    await tenfold('as a single line', repeated('line.log', flat, copies), repeated('line-10.log', flat, copies * 10));
    const build = (blocks: number) => repeated(`build-${blocks}.log`, madeUpLog({ blocks, fp16: true }), 1);
    await tenfold('as one build (4,000 and 40,000 layers)', build(2000), build(20_000));
    print('Peak memory on 200 MB', summary(large)(), ' MB', { atMost: 300 });
    print('Peak memory on 1 GB', summary(repeated('huge.log', unit, Math.round((1000 * MB) / unit.length)))(), ' MB', {
      atMost: 800,
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
