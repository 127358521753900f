import type { Advice, Situation } from '../rules/rule';
import type { Values } from '../model/occurrence';
import type { Suggestion } from '../model/problem';
import type { Run } from '../model/run';
import { editCommand, splitCommand } from './command-line';
import { effectiveVersion, flagName, isWithin, spellFlag } from './trtexec-flags';

type Detailed = Exclude<Advice, string>;

/** Fits advice to a run: no flag that its version lacks or its command has, and no trtexec flag for other front ends. */
export function suggest(advice: readonly Advice[], situation: Situation, values: Values = {}): Suggestion[] {
  const suggestions = advice.flatMap(
    (item) => fit(typeof item === 'string' ? { text: item } : item, situation, values) ?? [],
  );
  return [...new Map(suggestions.map((suggestion) => [suggestion.text, suggestion])).values()];
}

function fit(advice: Detailed, situation: Situation, values: Values): Suggestion | undefined {
  const { run } = situation;
  const version = effectiveVersion(run);
  const applies =
    (advice.only?.includes(run.frontEnd) ?? true) &&
    !advice.except?.includes(run.frontEnd) &&
    (version === undefined || isWithin(version, advice)) &&
    (advice.when?.(situation, values) ?? true);
  if (!applies) return undefined;

  if (!advice.flags && !advice.drop) return { text: `${advice.text}.` };
  if (run.frontEnd === 'trtexec') return withFlags(advice, run, version);
  if (advice.python === undefined) return undefined;
  const hasCall =
    run.frontEnd === 'python' && (advice.flags ?? []).every((flag) => !version || spellFlag(flag, version) === flag);
  return { text: hasCall ? `${advice.text}: \`${advice.python}\`.` : `${advice.text}.` };
}

function withFlags(
  { text, flags = [], drop = [] }: Detailed,
  { command }: Run,
  version: string | undefined,
): Suggestion | undefined {
  const spelled = flags.flatMap((flag) => spellFlag(flag, version) ?? []);
  if (spelled.length < flags.length) return version === undefined ? { text: `${text}.` } : undefined;

  const words = splitCommand(command ?? '');
  const add = spelled.flatMap((flag) => (words.includes(flag) ? [] : aboveCurrentWorkspace(flag, command ?? '')));
  const remove = command ? drop.filter((flag) => words.some((word) => flagName(word) === flag)) : drop;
  const describe = (quote: string) =>
    Object.entries({ add, remove })
      .flatMap(([verb, list]) => (list.length > 0 ? `${verb} ${quote}${list.join(' ')}${quote}` : []))
      .join(' and ');
  if (add.length + remove.length === 0) return undefined;
  const edited = command ? { line: editCommand(command, add, remove), change: describe('') } : undefined;
  return { text: `${text}: ${describe('`')}.`, command: edited };
}

/** "Raise the workspace" must not lower it. */
function aboveCurrentWorkspace(flag: string, command: string): string {
  const [, size, unit] = /workspace[:=](\d+(?:\.\d+)?)(G?)(?=[\s,]|M|$)/.exec(command) ?? [];
  const currentMib = Number(size ?? 0) * (unit ? 1024 : 1);
  return flag.replace(/(?<=workspace[:=])\d+/, (mib) => String(Math.max(Number(mib), Math.ceil(currentMib * 2))));
}
