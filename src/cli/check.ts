import { explanationOf, namesOfCode } from '../core/diagnosis/explanations';
import { countedMessage } from '../core/features/problems';
import { SEVERITIES, type Severity } from '../core/model/problem';
import { toAnnotations } from './annotations';
import { readInputs } from './many-inputs';
import { toSarif, type FileProblem } from './sarif';
import { inert, print, printJson, printVerbatim, Refusal, styled, warn } from './terminal';

export interface CheckOptions {
  format: 'text' | 'sarif' | 'github';
  failOn: Severity;
  ignore?: string[];
  attach?: string[];
}

export async function check(names: string[], { format, failOn, ignore = [], attach }: CheckOptions): Promise<void> {
  const unknown = ignore.find((code) => !explanationOf(code));
  if (unknown !== undefined) throw new Refusal(`cannot ignore "${unknown}": \`trtlog explain\` lists the codes`);
  const isIgnored = (code: string) => namesOfCode(code).some((name) => ignore.includes(name));
  const found: FileProblem[] = [];
  let hasFailed = false;
  for await (const { file, analysis, isCutShort } of readInputs(names, attach)) {
    const problems = analysis.problems.filter(({ code, severity }) => severity !== 'hint' && !isIgnored(code));
    for (const problem of problems) found.push({ file, problem });
    hasFailed ||=
      isCutShort ||
      analysis.outcome !== 'passed' ||
      problems.some(({ severity }) => SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(failOn));
    // Its problems may all be mild, and then nothing else would say why the check fails.
    if (analysis.outcome === 'incomplete') warn(`${file} does not show how a run ended`);
  }
  if (format === 'sarif') printJson(toSarif(found));
  else if (format === 'github') printVerbatim(toAnnotations(found).join('\n'));
  else print(found.map(asText));
  if (hasFailed) process.exitCode ??= 1;
}

function asText({ file, problem }: FileProblem): string {
  const { span, severity, code } = problem;
  return `${inert(file)}:${span.line + 1}:${span.column + 1}: ${styled(severity, severity)}: ${inert(countedMessage(problem))} [${code}]`;
}
