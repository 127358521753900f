import { SymbolKind, type DocumentSymbol } from 'vscode-languageserver-types';
import { typicalMs } from '../model/benchmark';
import type { Build } from '../model/build';
import { countLeading, sum } from '../model/collections';
import type { Layer } from '../model/layer';
import { fastestAttempt, precisionOf } from '../derived/layer-facts';
import { tensorsOf } from '../derived/node-tensors';
import type { Analysis, Diagnosis } from '../model/problem';
import type { Phase, Run } from '../model/run';
import { deviceName, optionValue, phaseSeconds, phaseTitle, runTitle } from '../derived/run-facts';
import { contains, inLogOrder, isBefore, type Span } from '../model/span';
import { joinWithDots, excerpt } from '../model/text';
import { formatBytes, formatMs, formatQps, formatSeconds, plural } from '../model/units';
import { createSymbol, groupEntries, type Entry } from './grouping';

/** The editor freezes noticeably from about 10,000 symbols on. */
export const MOST_SYMBOLS = 5000;
const MOST_PROBLEMS_PER_RUN = 20;
/** Groups add about one symbol for every four layers. */
const LAYER_SHARE = 0.8;

/** Run → phase → layer, with errors and warnings where they happened. */
export function outline({ diagnoses }: Analysis): DocumentSymbol[] {
  const shown = diagnoses.length <= MOST_SYMBOLS ? diagnoses : mostTelling(diagnoses);
  const frame = sum(shown, ({ run, problems }) => 1 + run.phases.length + Math.min(problems.length, 2));
  if (frame > MOST_SYMBOLS) return shown.map((diagnosis) => runSymbol(diagnosis, []));

  const entries = shown.map(({ run }) => entriesByPhase(run));
  const total = sum(entries.flat(), (list) => list.length);
  const share = Math.min(1, ((MOST_SYMBOLS - frame) * LAYER_SHARE) / total);
  return shown.map((diagnosis, index) => runSymbol(diagnosis, phaseSymbols(diagnosis, entries[index] ?? [], share)));
}

function mostTelling(runs: Diagnosis[]): Diagnosis[] {
  const failedFirst = runs.toSorted((a, b) => Number(b.outcome === 'failed') - Number(a.outcome === 'failed'));
  return failedFirst.slice(0, MOST_SYMBOLS).sort((a, b) => inLogOrder(a.run, b.run));
}

function runSymbol({ run, verdict }: Diagnosis, children: DocumentSymbol[]): DocumentSymbol {
  return createSymbol(runTitle(run), verdict.text, SymbolKind.Package, run.span, children);
}

function phaseSymbols({ run, problems }: Diagnosis, entries: Entry[][], share: number): DocumentSymbol[] {
  const phases = run.phases.map((phase, index) => {
    const list = entries[index] ?? [];
    const most = Math.floor(list.length * share);
    const children = most > 0 ? groupEntries(list, phase.kind === 'import' ? 'node' : 'layer', most) : [];
    const seconds = phaseSeconds(phase);
    const detail = joinWithDots(!!seconds && formatSeconds(seconds), phaseDetail(run, phase, list.length));
    return createSymbol(phaseTitle(run, phase), detail, SymbolKind.Module, phase.span, children);
  });

  const outside: DocumentSymbol[] = [];
  const serious = problems.filter(
    ({ severity, span }) => (severity === 'error' || severity === 'warning') && contains(run.span, span),
  );
  for (const { message, severity, rootCause, span } of serious.slice(0, MOST_PROBLEMS_PER_RUN)) {
    const siblings = phases[phaseIndexAt(run, span)]?.children ?? outside;
    siblings.push(createSymbol(excerpt(message, 100), rootCause ? 'root cause' : severity, SymbolKind.Event, span));
    siblings.sort(byStart);
  }
  return [...phases, ...outside].sort(byStart);
}

function byStart({ range: { start: a } }: DocumentSymbol, { range: { start: b } }: DocumentSymbol): number {
  return a.line - b.line || a.character - b.character;
}

function phaseIndexAt({ phases }: Run, span: Span): number {
  const index = countLeading(phases, (phase) => !isBefore(span, phase.span)) - 1;
  const phase = phases[index];
  return phase && contains(phase.span, span) ? index : -1;
}

/** A layer appears in each phase that speaks of it. */
function entriesByPhase(run: Run): Entry[][] {
  const lists = run.phases.map((): Entry[] => []);
  const collect = <T extends { name: string }>(
    items: T[],
    spanOf: (item: T) => Span | undefined,
    detailOf: (item: T) => string,
  ) => {
    const detail = (index: number) => detailOf(items[index] as T);
    let at = -1;
    items.forEach((item, index) => {
      const span = spanOf(item);
      if (!span) return;
      // Neighbours are nearly always in the same phase.
      const phase = run.phases[at];
      if (!phase || span.line <= phase.span.line || span.line >= phase.span.endLine) at = phaseIndexAt(run, span);
      lists[at]?.push({ name: item.name, span, index, detail });
    });
  };
  for (const { nodes } of run.networks) {
    collect(
      nodes,
      (node) => (node.operator === 'Constant' ? undefined : node.span),
      (node) => joinWithDots(node.operator, node.detail, tensorsOf(node.outputs)[0]?.shape),
    );
  }
  for (const build of run.builds) {
    const { layers } = build;
    collect(
      layers,
      (layer) => layer.placement?.span,
      ({ placement }) => joinWithDots(placement?.type, placement?.device),
    );
    collect(
      layers,
      (layer) => (layer.trials.length > 0 ? layer.timing : undefined),
      (layer) => timingDetail(build, layer),
    );
    collect(
      layers,
      (layer) => layer.compiled?.span,
      (layer) => joinWithDots(layer.compiled?.type, precisionOf(layer)),
    );
    collect(
      layers,
      (layer) => layer.profile?.span,
      ({ profile }) => joinWithDots(formatMs(profile?.averageMs ?? 0), `${profile?.percent}%`),
    );
  }
  return lists.map((list) => list.sort(inLogOrder));
}

function timingDetail({ purpose }: Build, { trials }: Layer): string {
  if (purpose === 'calibration') return trials.at(-1)?.chosenRunner ?? '';
  const ms = trials.reduce((best, trial) => Math.min(best, fastestAttempt(trial)?.fastest?.ms ?? Infinity), Infinity);
  return joinWithDots(plural(trials.length, 'format'), ms < Infinity && `best ${formatMs(ms)}`);
}

function phaseDetail(run: Run, { kind, build: index }: Phase, entries: number): string | false | undefined {
  const build = run.builds[index ?? -1];
  const layers = entries > 0 && plural(entries, 'layer');
  const latency = typicalMs(run.benchmark, 'latency');
  switch (kind) {
    case 'options':
      return optionValue(run, 'Precision');
    case 'device':
      return deviceName(run);
    case 'import':
      return entries > 0 && plural(entries, 'node');
    case 'calibration':
      return run.calibration?.fromCache ? 'from a cache' : plural(run.calibration?.batches ?? 0, 'batch', 'batches');
    case 'engine':
      return joinWithDots(
        layers,
        build?.activationBytes !== undefined && `${formatBytes(build.activationBytes)} of activations`,
      );
    case 'benchmark':
      return joinWithDots(
        run.benchmark.throughput && formatQps(run.benchmark.throughput.qps),
        latency !== undefined && formatMs(latency),
      );
    default:
      return layers;
  }
}
