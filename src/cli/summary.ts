import { countedMessage } from '../core/features/problems';
import { typical } from '../core/model/benchmark';
import { displayName } from '../core/derived/layer-names';
import type { Diagnosis, Problem } from '../core/model/problem';
import { deviceName, mainLayers, runTitle } from '../core/derived/run-facts';
import { joinWithDots, excerpt } from '../core/model/text';
import { formatMs, formatSeconds, plural, rounded } from '../core/model/units';
import { toCsv } from '../core/report/csv';
import { readInput, readInputs, namesFolder } from './input';
import { runJson, SCHEMA_VERSION, summaryJson } from './json';
import { inert, print, printJson, styled, table } from './terminal';

const MOST_PROBLEMS = 30;
const MOST_RELATED = 6;
const SLOWEST_LAYERS = 5;

export interface SummaryOptions {
  json?: boolean;
  csv?: boolean;
  table?: boolean;
  attach?: string[];
}

type Summary = ReturnType<typeof summaryJson> & { file: string };

export async function summary(names: string[], options: SummaryOptions): Promise<void> {
  const [first = '-'] = names;
  const isOneFile = names.length === 1 && !(await namesFolder(first));
  if (isOneFile && !options.csv && !options.table) {
    const input = await readInput(first, options.attach);
    if (options.json) printJson(summaryJson(input));
    else
      print(
        input.analysis.diagnoses.flatMap((diagnosis, index, { length }) =>
          describeRun(diagnosis, length > 1 ? index + 1 : undefined),
        ),
      );
    return;
  }

  // Only the summaries are kept, so a folder of huge logs needs no more memory than one of them.
  const files: Summary[] = [];
  for await (const input of readInputs(names, options.attach)) files.push({ file: input.file, ...summaryJson(input) });
  if (files.length === 0) return;
  const rows = files.flatMap(({ file, runs, problems }) => {
    const rootCauses = new Map(problems.filter(({ rootCause }) => rootCause).map(({ run, code }) => [run, code]));
    return runs.map((run, index) => ({ file, run: index, ...run, rootCause: rootCauses.get(index) ?? null }));
  });
  if (options.json) printJson({ schemaVersion: SCHEMA_VERSION, runs: rows, files });
  else print(options.csv ? inert(sweepCsv(rows)) : sweepTable(rows));
}

type Row = ReturnType<typeof runJson> & { file: string; run: number; rootCause: string | null };

function sweepCsv(rows: Row[]): string {
  const headings = [
    'file',
    'run',
    'line',
    'frontEnd',
    'version',
    'model',
    'device',
    'outcome',
    'rootCause',
    'buildSeconds',
    'activationBytes',
    'throughputQps',
  ] as const;
  return toCsv([
    [...headings, 'latencyMs', 'latencyP99Ms', 'gpuComputeMs'],
    ...rows.map((row) => [
      ...headings.map((heading) => row[heading]),
      typical(row.latencyMs),
      row.latencyMs?.p99,
      typical(row.gpuComputeMs),
    ]),
  ]);
}

function sweepTable(rows: Row[]): string[] {
  const shown = (value: number | null | undefined, format: (value: number) => string) =>
    typeof value === 'number' ? format(value) : '';
  const cells = rows.map((row) => [
    `${row.file}:${row.line}`,
    row.version ?? '',
    row.model ?? '',
    row.outcome,
    shown(row.throughputQps, (qps) => rounded(qps, 4)),
    shown(typical(row.latencyMs), formatMs),
    shown(typical(row.gpuComputeMs), formatMs),
    shown(row.buildSeconds, formatSeconds),
    row.rootCause ?? '',
  ]);
  return table(
    [['Run', 'Version', 'Model', 'Outcome', 'qps', 'Latency', 'GPU', 'Build', 'Root cause'], ...cells],
    ['qps', 'Latency', 'GPU', 'Build'],
  );
}

function describeRun({ run, outcome, verdict, problems }: Diagnosis, number: number | undefined): string[] {
  const shown = problems.filter(({ severity }) => severity !== 'hint');
  const slowest = mainLayers(run)
    .flatMap(({ name, profile }) => (profile ? { name, ...profile } : []))
    .sort((a, b) => b.averageMs - a.averageMs)
    .slice(0, SLOWEST_LAYERS);
  return [
    styled(
      'heading',
      joinWithDots(number !== undefined && `Run ${number}, line ${run.span.line + 1}`, runTitle(run), deviceName(run)),
    ),
    styled(outcome, verdict.text),
    ...(shown.length > 0 ? [''] : []),
    ...shown.slice(0, MOST_PROBLEMS).flatMap(describeProblem),
    ...(shown.length > MOST_PROBLEMS
      ? [`and ${plural(shown.length - MOST_PROBLEMS, 'more problem')}: see \`trtlog check\``]
      : []),
    ...(slowest.length > 0
      ? [
          '',
          ...table(
            [
              ['Time', 'Share', 'Slowest layers'],
              ...slowest.map((layer) => [
                formatMs(layer.averageMs),
                `${layer.percent.toFixed(1)}%`,
                displayName(layer.name),
              ]),
            ],
            ['Time', 'Share'],
          ),
        ]
      : []),
    ...(number === undefined ? [] : ['']),
  ];
}

function describeProblem(problem: Problem): string[] {
  const { severity, span, code, rootCause, cause, suggestions, related } = problem;
  const where = ({ line, column }: typeof span) => `${line + 1}:${column + 1}`;
  const heading = `${styled(severity, severity)} ${styled('faint', where(span))} ${inert(countedMessage(problem))} ${styled('faint', `[${code}]`)}`;
  if (severity !== 'error' && severity !== 'warning') return [heading];
  return [
    heading,
    ...(rootCause
      ? [
          `  ${cause}`,
          ...related
            .slice(0, MOST_RELATED)
            .map((other) => styled('faint', `  ${where(other.span)} ${excerpt(other.message, 110)}`)),
        ]
      : []),
    ...suggestions.map(({ text }) => `  → ${text}`),
  ];
}
