import type { Run } from '../model/run';
import { isAtLeast } from '../model/version';
import { optionValue, programOf } from './run-facts';

const MIB_PER_UNIT: Partial<Record<string, number>> = { B: 2 ** -20, K: 2 ** -10, M: 1, G: 2 ** 10 };
/** trtexec's default before 8.4. */
const OLD_DEFAULT_MIB = 16;

/** The limit on the builder's scratch memory, as far as trtexec's command and options show it. */
export interface Workspace {
  /** Absent where there is no limit, or the log does not show it. */
  mib?: number;
  /** Whether the builder may already use all of the GPU's memory, so that any new limit would be no higher. */
  isWholeGpu: boolean;
  /** Set where trtexec took the size for a smaller one. A paste without the command does not show what was meant. */
  misread?: { written?: string; meantMib?: number };
}

export function deviceMemoryMib({ device }: Run): number | undefined {
  const printed = device.find(({ name }) => name === 'Device Global Memory')?.value;
  return Number(printed?.replace(/\D/g, '')) || undefined;
}

export function workspaceOf(run: Run): Workspace {
  if (programOf(run) !== 'trtexec') return { isWholeGpu: false };
  const printed =
    /workspace: (default|\S+)/.exec(optionValue(run, 'Memory Pools') ?? '')?.[1] ??
    optionValue(run, 'Workspace')?.split(' ')[0];
  // Whole numbers may have a locale's separators, so of those the command is the better witness.
  const fraction = /^0[.,]|e-/.test(printed ?? '') ? Number(printed?.replace(',', '.')) : undefined;
  const asked = askedIn(run);
  const isNew = run.version !== undefined && isAtLeast(run.version, '8.4');
  if (printed === 'default' || (!asked && !printed && run.command && isNew)) return { isWholeGpu: true };

  const whole = Number(printed?.replace(/[.,]/g, '')) || undefined;
  const mib = fraction ?? asked?.readMib ?? whole ?? (run.command && !asked ? OLD_DEFAULT_MIB : undefined);
  if (mib === undefined) return { isWholeGpu: false };
  const isMisread = asked ? asked.meantMib >= mib * 1000 && mib > 0 : fraction !== undefined;
  return {
    mib,
    isWholeGpu: mib >= (deviceMemoryMib(run) ?? Infinity),
    misread: isMisread ? { written: asked?.written, meantMib: asked?.meantMib } : undefined,
  };
}

function askedIn({ command = '', version }: Run): { written: string; meantMib: number; readMib: number } | undefined {
  const [, size, unit = ''] = /(?:--workspace=|[=,]workspace:)(\d[\d.]{0,20})([A-Za-z]{0,3})/.exec(command) ?? [];
  const count = Number(size);
  if (Number.isNaN(count)) return undefined;
  const scaled = (letter = 'M') => count * (MIB_PER_UNIT[letter.toUpperCase()] ?? 1);
  // Before 10 trtexec ignores the letters, and from then on it reads only the last.
  const readsUnit = version !== undefined && isAtLeast(version, '10');
  return { written: `${size}${unit}`, meantMib: scaled(unit[0]), readMib: readsUnit ? scaled(unit.at(-1)) : count };
}
