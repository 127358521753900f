import { engineFileRules } from '../rules/families/engine-files';
import { importRules, parserFallbackRules } from '../rules/families/import';
import { torchRules } from '../rules/families/torch';
import { ruleOf } from '../rules/catalogue';
import { typicalMs } from '../model/benchmark';
import type { Diagnosis, Problem, Sighting } from '../model/problem';
import { PHASE_NAMES, type PhaseKind, type Run } from '../model/run';
import { buildSeconds, lastRecordOf, mainBuild, phaseTitle } from '../derived/run-facts';
import { joinWithDots, excerpt } from '../model/text';
import { formatCount, formatMs, formatQps, formatSeconds } from '../model/units';

type Verdict = Diagnosis['verdict'];

/** Other phases end without a record, so an error after their last one need not belong to them. */
const TELLING_PHASES = new Set<PhaseKind | undefined>(['optimisation', 'calibration', 'tactics', 'benchmark']);

function stageOf(root: Sighting): string | undefined {
  const rule = ruleOf(root);
  if (root.values.node ?? [...importRules, ...parserFallbackRules].includes(rule)) return 'import';
  if (torchRules.includes(rule) && rule.code !== 'torchtrt-input-mismatch') return 'conversion';
  if (root.phase === 'load' && engineFileRules.includes(rule)) return 'engine loading';
  return root.phase && TELLING_PHASES.has(root.phase) ? PHASE_NAMES[root.phase].toLowerCase() : undefined;
}

export function failedVerdict(problem: Problem, root: Sighting | undefined): Verdict {
  const stage = root && stageOf(root);
  return {
    text: `Failed${stage ? ` in ${stage}` : ''}: ${problem.brief ?? excerpt(problem.message, 110)}`,
    span: problem.span,
  };
}

export function passedVerdict(run: Run): Verdict {
  const { benchmark } = run;
  const latency = typicalMs(benchmark, 'latency');
  const profile = mainBuild(run)?.profileTotal;
  const seconds = buildSeconds(run);
  const engines = run.builds.filter((build) => build.purpose === 'engine' && build.seconds !== undefined).length;
  const statistic = benchmark.metrics.latency?.statistics.median === undefined ? 'mean' : 'median';
  const text = joinWithDots(
    'Passed',
    benchmark.throughput && formatQps(benchmark.throughput.qps),
    latency === undefined
      ? profile && `layers take ${formatMs(profile.averageMs)}`
      : `${statistic} ${formatMs(latency)}`,
    seconds !== undefined &&
      `${engines > 1 && !run.built ? `${engines} engines, the last ` : ''}built in ${formatSeconds(seconds)}`,
  );
  const evidence = benchmark.throughput?.span ?? benchmark.metrics.latency?.span ?? profile?.span ?? run.built?.span;
  return { text, span: evidence ?? run.verdict?.span ?? mainBuild(run)?.finished ?? run.lastSuccess ?? run.span };
}

export function incompleteVerdict(run: Run): Verdict {
  const phase = run.phases.at(-1);
  const { layersCosted = 0, layerCount = 0 } = run.builds.at(-1) ?? {};
  const isCounting = phase?.kind === 'tactics' && layersCosted > 0;
  const total = layerCount >= layersCosted ? ` of ${formatCount(layerCount)}` : '';
  const activity = isCounting
    ? `timing layer ${formatCount(layersCosted)}${total}`
    : phase && phaseTitle(run, phase).toLowerCase();
  return { text: joinWithDots('No ending yet', activity), span: lastRecordOf(run) };
}
