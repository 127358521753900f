import { FIGURES, type FigureName } from '../core/derived/figures';
import { toCsv } from '../core/report/csv';
import type { Input } from './input';
import { runJson } from './json';
import { table } from './terminal';

// One row for each run of several logs.

/** Released columns keep their places, so new ones go at the end. */
const CSV_FACTS = ['file', 'run', 'line', 'frontEnd', 'version', 'model', 'device', 'outcome', 'rootCause'] as const;
const CSV_FIGURES: FigureName[] = [
  'buildSeconds',
  'activationBytes',
  'throughputQps',
  'latencyMs',
  'latencyP99Ms',
  'gpuComputeMs',
];
const TABLE_FIGURES: FigureName[] = ['throughputQps', 'latencyMs', 'gpuComputeMs', 'buildSeconds'];

export function sweepRows({ file, analysis }: Input) {
  return analysis.diagnoses.map((diagnosis, run) => ({
    json: {
      file,
      run,
      ...runJson(diagnosis),
      rootCause: diagnosis.problems.find(({ rootCause }) => rootCause)?.code ?? null,
    },
    figures: new Map(Object.entries(FIGURES).map(([name, figure]) => [name, figure.of(diagnosis.run)])),
  }));
}

export type SweepRow = ReturnType<typeof sweepRows>[number];

export function sweepCsv(rows: SweepRow[]): string {
  const cells = rows.map(({ json, figures }) => [
    ...CSV_FACTS.map((name) => json[name]),
    ...CSV_FIGURES.map((name) => figures.get(name)),
    json.process,
  ]);
  return toCsv([[...CSV_FACTS, ...CSV_FIGURES, 'process'], ...cells]);
}

export function sweepTable(rows: SweepRow[]): string[] {
  const cells = rows.map(({ json, figures }) => [
    `${json.file}:${json.line}`,
    json.process ?? '',
    json.version ?? '',
    json.model ?? '',
    json.outcome,
    ...TABLE_FIGURES.map((name) => {
      const value = figures.get(name);
      return value === undefined ? '' : FIGURES[name].format(value);
    }),
    json.rootCause ?? '',
  ]);
  const labels = TABLE_FIGURES.map((name) => FIGURES[name].label);
  return table([['Run', 'Process', 'Version', 'Model', 'Outcome', ...labels, 'Root cause'], ...cells], labels);
}
