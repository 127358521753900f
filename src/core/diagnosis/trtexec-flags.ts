import type { Run } from '../model/run';
import { isAtLeast } from '../model/version';

/** The versions in which a flag exists and does something. A flag that is not listed is in all of them. */
const LIFETIMES = new Map<string, { since?: string; before?: string }>([
  ['--explicitBatch', { before: '8.2' }],
  ['--workspace', { before: '8.4' }],
  ['--timingCacheFile', { since: '8.0' }],
  ['--tacticSources', { since: '7.2' }],
  ['--profilingVerbosity', { since: '8.2' }],
  ['--dumpLayerInfo', { since: '8.2' }],
  ['--precisionConstraints', { since: '8.2', before: '11' }],
  ['--memPoolSize', { since: '8.4' }],
  ...['--fp16', '--int8', '--useCudaGraph', '--useSpinWait', '--noDataTransfers', '--separateProfileRun'].map(
    (flag) => [flag, { before: '11' }] as const,
  ),
]);

export const flagName = (flag: string): string => flag.split('=', 1)[0] ?? flag;

/** Only versions before 8 print a banner without a version, and only those from 6 on list their options. */
export function effectiveVersion(run: Run): string | undefined {
  if (run.version ?? !(run.frontEnd === 'trtexec' && run.openingBanner)) return run.version;
  return run.options.some((option) => option.name === 'Tactic sources') ? '7.2' : '7.0';
}

export function isWithin(version: string, { since, before }: { since?: string; before?: string }): boolean {
  return (!since || isAtLeast(version, since)) && !(before && isAtLeast(version, before));
}

/** The flag as this version spells it, or undefined if the version lacks it or is not known to have it. */
export function spellFlag(flag: string, version: string | undefined): string | undefined {
  return [flag, flag.replace('--memPoolSize=workspace:', '--workspace=')].find((spelling) => {
    const lifetime = LIFETIMES.get(flagName(spelling));
    return !lifetime || (version !== undefined && isWithin(version, lifetime));
  });
}
