import { engineLayers } from '../core/model/build';
import { deviceOf, kernelOf, precisionOf, typeOf } from '../core/derived/layer-facts';
import { homeOf } from '../core/features/navigation';
import type { Analysis, Diagnosis, Problem } from '../core/model/problem';
import { buildSeconds, deviceName, mainBuild, modelName } from '../core/derived/run-facts';
import type { Position } from '../core/model/span';
import type { ComparedLayer, Comparison, LayerPair } from '../core/report/data';
import type { Input } from './input';

// The public JSON. Lines and columns start at 1, and `null` means that the log does not say.

export const SCHEMA_VERSION = 1;

const place = ({ line, column }: Position) => ({ line: line + 1, column: column + 1 });

export function runJson({ run, outcome, verdict }: Diagnosis) {
  const { metrics, throughput } = run.benchmark;
  return {
    line: run.span.line + 1,
    frontEnd: run.frontEnd,
    version: run.version ?? null,
    outcome,
    verdict: verdict.text,
    model: modelName(run) ?? null,
    device: deviceName(run) ?? null,
    command: run.command ?? null,
    buildSeconds: buildSeconds(run) ?? null,
    activationBytes: mainBuild(run)?.activationBytes ?? null,
    throughputQps: throughput?.qps ?? null,
    latencyMs: metrics.latency?.statistics ?? null,
    gpuComputeMs: metrics.gpuCompute?.statistics ?? null,
    enqueueMs: metrics.enqueue?.statistics ?? null,
    profileMs: mainBuild(run)?.profileTotal?.averageMs ?? null,
  };
}

function problemJson({ code, severity, rootCause, message, span, layer, count, related, cause, suggestions }: Problem) {
  return {
    code,
    severity,
    rootCause,
    message,
    ...place(span),
    layer: layer ?? null,
    count,
    related: related.map((other) => ({ ...place(other.span), message: other.message })),
    cause,
    advice: suggestions.map(({ text, command }) => ({ text, command: command ?? null })),
  };
}

export function summaryJson({ analysis, detected }: Input) {
  const { records, unclassified } = analysis.log.counts;
  return {
    schemaVersion: SCHEMA_VERSION,
    detected,
    outcome: analysis.outcome,
    records,
    unclassifiedRecords: unclassified,
    runs: analysis.diagnoses.map(runJson),
    problems: analysis.diagnoses.flatMap(({ problems }, run) =>
      problems.map((problem) => ({ run, ...problemJson(problem) })),
    ),
  };
}

export function layersJson({ diagnoses }: Analysis) {
  return diagnoses.flatMap(({ run }, runIndex) =>
    run.builds.flatMap((build, buildIndex) =>
      // A discarded candidate has at most a placement list, which the kept engine repeats.
      (build.purpose === 'engine' || build.engineOrder.length > 0 ? engineLayers(build) : []).map((layer) => ({
        run: runIndex,
        build: buildIndex,
        purpose: build.purpose,
        line: homeOf(layer).line + 1,
        name: layer.name,
        type: typeOf(layer) ?? null,
        tactic: layer.compiled?.tactic ?? null,
        kernel: kernelOf(layer) ?? null,
        precision: precisionOf(layer) ?? null,
        device: deviceOf(layer) ?? null,
        averageMs: layer.profile?.averageMs ?? null,
        percent: layer.profile?.percent ?? null,
      })),
    ),
  );
}

export function comparisonJson(comparison: Comparison) {
  const side = ({ name, title, outcome, verdict }: Comparison['before']) => ({ name, title, outcome, verdict });
  const layer = ({ name, type, precision, tactic, ms, span }: ComparedLayer) => {
    return {
      name,
      line: span.line + 1,
      type: type ?? null,
      precision: precision ?? null,
      tactic: tactic ?? null,
      averageMs: ms ?? null,
    };
  };
  const pair = ({ before, after, matchedBy, changes, deltaMs }: LayerPair) => {
    return { before: before.map(layer), after: after.map(layer), matchedBy, changes, deltaMs: deltaMs ?? null };
  };
  const differences = (list: Comparison['figures']) =>
    list.map(({ label, before, after }) => ({ label, before: before ?? null, after: after ?? null }));
  return {
    schemaVersion: SCHEMA_VERSION,
    before: side(comparison.before),
    after: side(comparison.after),
    answer: comparison.answer,
    speed: comparison.speed ?? null,
    warnings: comparison.warnings,
    figures: differences(comparison.figures),
    settings: differences(comparison.settings),
    newProblems: comparison.newProblems.map(problemJson),
    goneProblems: comparison.goneProblems.map(problemJson),
    layersDeltaMs: comparison.layersDeltaMs ?? null,
    mainChanges: comparison.mainChanges.map(pair),
    layers: comparison.layers.map(pair),
  };
}
