import type { Explanation } from '../rules/rule';
import { ruleOf } from '../rules/catalogue';
import type { Problem, Related, Severity, Sighting, Values } from '../model/problem';
import type { Run } from '../model/run';
import { isBefore, type Span } from '../model/span';
import { excerpt } from '../model/text';
import { isFailure, isOvercome, roleOf } from './outcome';
import { suggest } from './suggestions';

/** What is particular to one problem. The rest comes from its code's explanation. */
export interface Found extends Partial<Pick<Problem, 'layer' | 'count' | 'related' | 'brief'>> {
  severity: Severity;
  message: string;
  span: Span;
  values?: Values;
}

export function createProblem({ code, cause, advice }: Explanation, run: Run, { values, ...found }: Found): Problem {
  return { code, rootCause: false, cause, suggestions: suggest(advice, run, values), count: 1, related: [], ...found };
}

/** Every occurrence that was kept, as a related location. */
export function occurrencesOf({ span, text, repeats }: Sighting): Related[] {
  return [{ span, text }, ...repeats].map((occurrence) => ({
    span: occurrence.span,
    message: excerpt(occurrence.text),
  }));
}

export function problemFor(sighting: Sighting, run: Run, severity: Severity, span = sighting.span): Problem {
  const rule = ruleOf(sighting);
  const { values, layers, count } = sighting;
  const title = rule.title?.(values, sighting, run) ?? rule.summary;
  const operator = values.operator && !title.includes(values.operator) ? values.operator : undefined;
  const place = [values.node && `node ${values.node}`, values.node && operator].filter(Boolean).join(', ');
  return createProblem(rule, run, {
    severity,
    message: place ? `${title} (${place})` : operator ? `${title} (in a ${operator} node)` : title,
    brief: rule.brief,
    span,
    layer: values.node ?? (layers.length === 1 ? layers[0] : undefined),
    count: Math.max(1, count),
    related: occurrencesOf(sighting).filter((occurrence) => occurrence.span !== span),
    values,
  });
}

/** Grades what did not end the run. Whatever its tag says, that is no Error. */
export function gradeHarmless(sighting: Sighting, run: Run): Problem {
  const rule = ruleOf(sighting);
  if (isFailure(sighting)) {
    const isRoutine =
      rule.recoverable === true ||
      sighting.level === 'warning' ||
      (rule.role === 'consequence' && isOvercome(sighting, run));
    const problem = problemFor(sighting, run, isRoutine && run.lastSuccess ? 'information' : 'warning');
    const message = roleOf(sighting) === 'consequence' ? excerpt(sighting.text) : problem.message;
    return { ...problem, message: `${message} (${whyHarmless(sighting, run)})` };
  }
  const isQuiet = sighting.level === 'info' || sighting.level === 'verbose';
  const usual = roleOf(sighting) === 'advice' ? 'warning' : isQuiet ? 'hint' : 'information';
  return problemFor(sighting, run, rule.severity?.(sighting.values, run) ?? usual);
}

function whyHarmless({ last }: Sighting, run: Run): string {
  if (run.verdict && isBefore(run.verdict.span, last)) return 'after the run had ended';
  if (run.openingBanner && isBefore(last, run.openingBanner)) return 'before the run began';
  const wentOn = run.verdict?.passed === true || (run.lastProgress && isBefore(last, run.lastProgress));
  return wentOn ? 'the run went on' : 'the log does not show whether the run went on';
}
