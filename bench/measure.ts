import { spawnSync } from 'node:child_process';

const ROUNDS = 5;

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

export async function msOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median ratio of two times. They are taken in turn, so that a slow spell of the machine hits both. */
export async function ratio(subject: () => unknown, baseline: () => unknown): Promise<number> {
  const ratios = [];
  for (let round = 0; round < ROUNDS; round++) ratios.push((await msOf(subject)) / (await msOf(baseline)));
  return median(ratios);
}

const PRINT_PEAK =
  'data:text/javascript,import{isMainThread as m}from"node:worker_threads";m&&process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** Runs Node to its end, and gives its peak memory in MB. */
export function node(...words: string[]): number {
  const { status, stderr } = spawnSync(process.execPath, ['--import', PRINT_PEAK, ...words], {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stderr);
  return Number(stderr.trim().split('\n').at(-1)) / 1024;
}

export function print(
  measure: string,
  value: number,
  unit: string,
  target: { atMost: number } | { atLeast: number },
): void {
  const [holds, goal] =
    'atMost' in target
      ? [value <= target.atMost, `at most ${target.atMost}`]
      : [value >= target.atLeast, `at least ${target.atLeast}`];
  console.log(
    `${measure.padEnd(62)} ${`${Number(value.toPrecision(3))}${unit}`.padStart(8)}   ${goal}${unit}${holds ? '' : '   MISSED'}`,
  );
}
