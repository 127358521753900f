import { listed } from '../model/text';

// A process is known by its label. That of a rank ends in `rank N`, whichever launcher printed it.

export const rankLabel = (rank: number): string => `rank ${rank}`;

export function rankOf(process: string | undefined): number | undefined {
  const digits = /\brank (\d+)$/.exec(process ?? '')?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** `rank 3`, `ranks 0 and 2`, or `ranks 0–7`. */
export function describeRanks(ranks: readonly number[]): string {
  const stretches: number[][] = [];
  for (const rank of [...new Set(ranks)].sort((a, b) => a - b)) {
    const stretch = stretches.at(-1);
    if (stretch?.at(-1) === rank - 1) stretch.push(rank);
    else stretches.push([rank]);
  }
  const parts = stretches.flatMap((stretch) =>
    stretch.length > 2 ? `${stretch[0]}–${stretch.at(-1)}` : stretch.map(String),
  );
  return `${stretches.flat().length === 1 ? 'rank' : 'ranks'} ${listed(parts, parts.length, 8)}`;
}

export function describeProcesses(processes: readonly string[]): string {
  const distinct = [...new Set(processes)];
  const ranks = distinct.flatMap((process) => (process.startsWith('rank ') ? (rankOf(process) ?? []) : []));
  return ranks.length === distinct.length ? describeRanks(ranks) : listed(distinct);
}
