import { groupBy, sum, unique } from '../model/collections';
import type { Problem } from '../model/problem';
import { withoutNumbers } from '../model/text';

const MOST_RELATED = 60;

/** Groups problems that say the same. With `numbersMatter` false, messages may differ in sizes and addresses. */
export function groupAlike<T extends Problem>(problems: T[], numbersMatter: boolean): [T, ...T[]][] {
  const keyOf = ({ code, severity, rootCause, layer, message }: T) =>
    [code, severity, rootCause, layer, numbersMatter ? message : withoutNumbers(message)].join('\0');
  return [...groupBy(problems, keyOf).values()] as [T, ...T[]][];
}

/** One problem for several that are alike. The others' places become its related locations. */
export function joinAlike<T extends Problem>([first, ...others]: [T, ...T[]], describe: (other: T) => string): T {
  if (others.length === 0) return first;
  const all = [first, ...others];
  const places = others.slice(0, MOST_RELATED).map((other) => ({ span: other.span, message: describe(other) }));
  return {
    ...first,
    count: sum(all, ({ count }) => count),
    related: [...first.related, ...places],
    engines: unique(all.flatMap(({ engines }) => engines)),
    ranks: unique(all.flatMap(({ ranks }) => ranks)),
  };
}
