import { quote } from 'shlex';
import { flagName } from './trtexec-flags';

/** The banner joins the arguments with spaces and no quotes, so a word that is no flag continues the value before it. */
export function splitCommand(command: string): string[] {
  return command
    .trim()
    .split(/ (?=--[A-Z])/i)
    .map((word) => word.trim())
    .filter(Boolean);
}

/** Flags that cannot stand together with the one added. */
const REPLACES = new Map([['--memPoolSize', '--workspace']]);

/** The command with flags added and removed, quoted for the shell that it came from. It is never run. */
export function editCommand(command: string, add: string[], drop: string[]): string {
  const names = add.map(flagName);
  const replaced = new Set([...drop, ...names, ...names.flatMap((name) => REPLACES.get(name) ?? [])]);
  const words = [...splitCommand(command).filter((word) => !replaced.has(flagName(word))), ...add];
  const isWindows = /\.exe$|^[A-Z]:\\|^\.\\/i.test(words[0] ?? '');
  if (!isWindows) return words.map((word) => quote(word)).join(' ');
  const line = words.map(quoteForPowerShell).join(' ');
  return line.startsWith("'") ? `& ${line}` : line;
}

/** PowerShell takes typographic quotes for plain ones. */
function quoteForPowerShell(word: string): string {
  return /^[\w=:./\\+-]+$/.test(word) ? word : `'${word.replace(/['‘-‛]/g, '$&$&')}'`;
}
