const TOKEN = /\\(?:[pPu]\{[^}]*\}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|k<\w+>|.)|\[(?:\\.|[^\\\]])*\]|\{\d+(?:,\d*)?\}|./gsu;
const QUANTIFIER = /^(?:[*+?]$|\{\d)/;
const PLAIN = /^(?:[^\\[.^$]|\\[^\w])$/u;

/**
 * The longest text that every match of a pattern holds, or none. Looking for it rules most patterns out far more cheaply
 * than running them, and most are then never compiled.
 */
export function requiredLiteral({ source, ignoreCase }: RegExp): string {
  const runs: string[][] = [[]];
  let depth = 0;
  for (const [token] of ignoreCase ? [] : source.matchAll(TOKEN)) {
    if (token === '|' && depth === 0) return '';
    if (token === '(') depth++;
    const isQuantifier = QUANTIFIER.test(token);
    if (isQuantifier) runs.at(-1)?.pop();
    if (depth === 0 && !isQuantifier && PLAIN.test(token)) runs.at(-1)?.push(token.replace(/^\\/, ''));
    else runs.push([]);
    if (token === ')') depth--;
  }
  return runs.map((run) => run.join('')).reduce((longest, run) => (run.length > longest.length ? run : longest));
}
