import { analyze, assertLike } from './logs';

/** The root cause's code, and what its title, cause and advice say together. */
export function rootCauseOf(log) {
  const root = analyze(log).problems.find(({ rootCause }) => rootCause);
  const said = root && [root.message, root.cause, ...root.suggestions.map(({ text }) => text)].join(' ');
  return { code: root?.code, said };
}

/** Each case is a log, and what is said of its root cause. */
export function explains(code, cases) {
  for (const [log, expected] of cases) {
    it(`${code}: ${expected.source}`, () => assertLike(rootCauseOf(log), { code, said: expected }));
  }
}
