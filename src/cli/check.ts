import { explanationOf } from '../core/diagnosis/explanations';
import { countedMessage } from '../core/features/problems';
import { SEVERITIES, type Severity } from '../core/model/problem';
import { readInputs } from './input';
import { toSarif, type FileProblem } from './sarif';
import { inert, print, printJson, Refusal, styled, warn } from './terminal';

export interface CheckOptions {
  format: 'text' | 'sarif' | 'github';
  failOn: Severity;
  ignore?: string[];
  attach?: string[];
}

export async function check(names: string[], { format, failOn, ignore = [], attach }: CheckOptions): Promise<void> {
  const unknown = ignore.find((code) => !explanationOf(code));
  if (unknown !== undefined) throw new Refusal(`cannot ignore "${unknown}": \`trtlog explain\` lists the codes`);
  const found: FileProblem[] = [];
  let hasFailed = false;
  for await (const { file, analysis } of readInputs(names, attach)) {
    const problems = analysis.problems.filter(({ code, severity }) => severity !== 'hint' && !ignore.includes(code));
    for (const problem of problems) found.push({ file, problem });
    hasFailed ||=
      analysis.outcome !== 'passed' ||
      problems.some(({ severity }) => SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(failOn));
    // Its problems may all be mild, and then nothing else would say why the check fails.
    if (analysis.outcome === 'incomplete') warn(`${file} does not show how a run ended`);
  }
  if (format === 'sarif') printJson(toSarif(found));
  else print(found.map(format === 'github' ? asAnnotation : asText));
  if (hasFailed) process.exitCode ??= 1;
}

function asText({ file, problem }: FileProblem): string {
  const { span, severity, code } = problem;
  return `${inert(file)}:${span.line + 1}:${span.column + 1}: ${styled(severity, severity)}: ${inert(countedMessage(problem))} [${code}]`;
}

/** A workflow command of GitHub Actions, escaped so that a log cannot issue one of its own. */
function asAnnotation({ file, problem }: FileProblem): string {
  const { span, severity, code, suggestions } = problem;
  const data = (text: string) => inert(text).replace(/[%\n]/g, encodeURIComponent);
  const property = (text: string) => data(text).replace(/[:,]/g, encodeURIComponent);
  const message = [countedMessage(problem), ...suggestions.map(({ text }) => text)].join('\n');
  const command = severity === 'information' ? 'notice' : severity;
  return `::${command} file=${property(file)},line=${span.line + 1},col=${span.column + 1},title=${code}::${data(message)}`;
}
