import { suggest } from '../diagnosis/suggestions';
import { dumpLayerDetails } from '../rules/common-advice';
import { ruleOf } from '../rules/catalogue';
import { listedLayers, findLayer } from '../derived/engine-facts';
import type { Build } from '../model/engine';
import { groupBy, itemAt, maxBy, sum, unique } from '../model/collections';
import type { Layer, SourceNode, Tensor, Trial } from '../model/layer';
import {
  declinedAttempts,
  deviceOf,
  fastestAttempt,
  kernelOf,
  precisionOfFormat,
  typeOf,
  shortTacticId,
} from '../derived/layer-facts';
import { displayName, isLibraryPath, partsOf, reformatTarget, torchName } from '../derived/layer-names';
import { tensorsOf } from '../derived/node-tensors';
import { baseName } from '../model/text';
import { buildOnlyFlags } from '../derived/run-facts';
import type { Span } from '../model/span';
import { joinWithDots, listed, shorten } from '../model/text';
import { formatBytes, formatMs, formatShare, plural } from '../model/units';
import type { Scope } from './scope';

/** One thing that the log says about a layer. `text` is plain text. */
export interface Row {
  label: string;
  text: string;
  span?: Span;
}

const MOST_LISTED = 4;

/** All that the log says about a layer, joined from wherever it says it. */
export function layerStory(scope: Scope, layer: Layer): Row[] {
  const isCalibration = scope.build?.purpose === 'calibration';
  // The editor cuts a long hover off at the bottom, so what matters most comes first.
  return [
    ...profileRows(scope.build, layer),
    ...problemRows(scope, layer),
    ...originRows(scope, layer),
    ...engineRows(scope, layer),
    ...(isCalibration ? calibrationRows(layer) : trialRows(scope, layer)),
    ...reformatRows(scope.build, layer),
    ...memoryRows(layer),
  ];
}

export function describeTensor({ precision, shape, layout }: Tensor): string {
  return [precision, shape !== undefined && `[${shape}]`, layout && `(${layout})`].filter(Boolean).join(' ');
}

export function nodeRows(
  { name, operator, detail, inputs, outputs, location, span }: SourceNode,
  withName: boolean,
): Row[] {
  const [from, to] = [inputs, outputs].map((list) => tensorsOf(list)[0]?.shape);
  const text = joinWithDots(
    withName && displayName(name, 50),
    [operator, detail].filter(Boolean).join(' '),
    from !== undefined && to !== undefined && `(${from}) → (${to})`,
    location && `${baseName(location.path)}:${location.line}`,
  );
  return [{ label: operator.includes('aten') ? 'Torch operator' : 'ONNX node', text, span }];
}

/** The heading has the whole name, so a part needs only its end: `/stem/conv/Conv` is `conv/Conv`. */
function lastSegments(part: string): string {
  const isPath = /^[\w./]+$/.test(part);
  const separator = part.includes('/') ? '/' : '.';
  return displayName(isPath ? part.split(separator).filter(Boolean).slice(-2).join(separator) : part, 44);
}

function originRows({ lineage }: Scope, layer: Layer): Row[] {
  const target = reformatTarget(layer.name);
  if (target) return [{ label: 'Added by the builder', text: `converts a tensor for ${displayName(target, 60)}` }];

  const { nodes = [], inferred = false } = lineage?.originOf(layer) ?? {};
  const rows: Row[] = [];
  const parts = partsOf(layer.name);
  const span = lineage?.fusionsOf(layer).at(-1)?.span;
  const branches = layer.name.split(' || ').map((branch) => partsOf(branch).map(lastSegments).slice(0, 8).join(' + '));
  if (branches.length > 1) {
    const contents = new Set(branches).size === 1 ? `, each ${branches[0]}` : `: ${listed(branches)}`;
    rows.push({ label: 'Merged', text: `${branches.length} layers that read the same input${contents}`, span });
  } else if (parts.length > 1) {
    rows.push({ label: 'Fused', text: listed(parts.map(lastSegments), parts.length, 8), span });
  }
  if (inferred || nodes.length > MOST_LISTED) {
    const operators = [...groupBy(nodes, (node) => node.operator)].sort((a, b) => b[1].length - a[1].length);
    const kinds = listed(
      operators.map(([operator, { length }]) => `${length} ${operator}`),
      operators.length,
      5,
    );
    const text = `${plural(nodes.length, 'ONNX node')}${inferred ? ' (inferred from parse order)' : ''}: ${kinds}`;
    if (nodes.length > 0) rows.push({ label: 'Holds', text, span: nodes[0]?.span });
  } else {
    rows.push(...nodes.flatMap((node) => nodeRows(node, node.name !== layer.name)));
  }
  return [...rows, ...sourceRows(parts)];
}

/** Source locations mostly point into site-packages. The user's own file says more, and failing that the module. */
function sourceRows(parts: string[]): Row[] {
  const names = parts.flatMap((part) => torchName(part) ?? []);
  const own = names.find(({ source }) => source && !isLibraryPath(source.path));
  const { scope, source } = own ?? names[0] ?? {};
  const text = joinWithDots(scope, (own ?? !scope) && source && `${baseName(source.path)}:${source.line}`);
  return text ? [{ label: 'Python', text }] : [];
}

function engineRows({ build }: Scope, layer: Layer): Row[] {
  const { compiled, placement } = layer;
  const device = deviceOf(layer);
  if (!compiled?.type) {
    return placement
      ? [
          {
            label: 'Placed',
            text: [typeOf(layer), `on the ${placement.device}`].filter(Boolean).join(' '),
            span: placement.span,
          },
        ]
      : [];
  }
  const kernel = kernelOf(layer);
  const tensors = (label: string, list: readonly Tensor[]): Row[] =>
    list.length > 0 ? [{ label, text: listed(list.map(describeTensor), list.length, MOST_LISTED) }] : [];
  const text = joinWithDots(
    `${compiled.type} on the ${device}`,
    compiled.tactic && `tactic ${shortTacticId(compiled.tactic)}`,
    kernel && shorten(kernel, 90),
  );
  return [
    { label: build?.purpose === 'engine' ? 'Final' : `In the ${build?.purpose} engine`, text, span: compiled.span },
    ...tensors('Inputs', compiled.inputs),
    ...tensors('Outputs', compiled.outputs),
  ];
}

/** The helper engine takes the first valid tactic, so its timings are no benchmarks. */
function calibrationRows({ trials }: Layer): Row[] {
  const trial = trials.at(-1);
  const attempt = trial && fastestAttempt(trial);
  const text = joinWithDots(
    precisionOfFormat(trial?.format),
    trial?.chosenRunner ?? attempt?.runner,
    attempt?.fastest?.kernel,
  );
  return trial && text ? [{ label: 'Calibration engine only', text, span: attempt?.span ?? trial.span }] : [];
}

const msOf = (trial: Trial) => fastestAttempt(trial)?.fastest?.ms;

function trialRows(scope: Scope, layer: Layer): Row[] {
  const { trials } = layer;
  if (trials.length === 0) return [];
  const isUnfinished = scope.build?.unfinishedLayer === layer;
  const resultOf = (trial: Trial) => {
    const ms = msOf(trial);
    if (ms !== undefined) return formatMs(ms);
    if (trial.attempts.every((attempt) => attempt.declined)) return 'no valid tactics';
    return isUnfinished && trial === trials.at(-1)
      ? scope.diagnosis.outcome === 'failed'
        ? 'failed'
        : 'unfinished'
      : 'not timed';
  };

  const timed = trials.filter((trial) => msOf(trial) !== undefined);
  const text = trials.length <= 3 ? trials.map(resultOf).join(' · ') : rangesByPrecision(timed) || 'none was timed';
  const rows: Row[] = [{ label: `Tried ${plural(trials.length, 'format')}`, text, span: trials[0]?.span }];

  const attempts = trials.flatMap((trial) =>
    trial.attempts.filter((attempt) => attempt.fastest).map((attempt) => ({ attempt, trial })),
  );
  const bests = [...groupBy(attempts, ({ attempt }) => attempt.runner).values()]
    .flatMap((group) => maxBy(group, ({ attempt }) => -(attempt.fastest?.ms ?? 0)) ?? [])
    .sort((a, b) => (a.attempt.fastest?.ms ?? 0) - (b.attempt.fastest?.ms ?? 0));
  for (const { attempt, trial } of bests.slice(0, MOST_LISTED)) {
    const { ms = 0, kernel, id = '' } = attempt.fastest ?? {};
    const tactic = kernel ? shorten(kernel, 70) : `tactic ${shortTacticId(id)}`;
    rows.push({
      label: `Fastest of ${attempt.runner}`,
      text: joinWithDots(formatMs(ms), precisionOfFormat(trial.format), tactic),
      span: attempt.span,
    });
  }

  const declined = declinedAttempts(layer);
  if (declined.length === 0) return rows;
  // The builder stops at the first layer without an implementation, so one that it moved past has one.
  const note = timed.length === 0 && !isUnfinished ? '; its kernel likely came from the timing cache' : '';
  const runners = listed(unique(declined.map((attempt) => attempt.runner)), undefined, MOST_LISTED);
  return [...rows, { label: 'No valid tactics', text: runners + note, span: declined[0]?.declined }];
}

function rangesByPrecision(trials: Trial[]): string {
  const groups = groupBy(trials, (trial) => precisionOfFormat(trial.format) ?? 'other');
  const ranges = [...groups].map(([precision, group]) => {
    const times = group.map((trial) => msOf(trial) ?? 0).sort((a, b) => a - b);
    return `${precision} ${unique([formatMs(times[0] ?? 0), formatMs(times.at(-1) ?? 0)]).join(' to ')}`;
  });
  return ranges.join(', ');
}

function reformatRows(build: Build | undefined, layer: Layer): Row[] {
  const label = (side: string) => `${side.toLowerCase() === 'input' ? 'Input' : 'Output'} reformatted`;
  if (layer.reformats)
    return layer.reformats
      .slice(0, MOST_LISTED)
      .map(({ side, from, to, span }) => ({ label: label(side), text: `${from} → ${to}`, span }));
  return ['Input', 'Output'].flatMap((side) =>
    [0, 1, 2].flatMap((index): Row[] => {
      const reformat = build && findLayer(build, `Reformatting CopyNode for ${side} Tensor ${index} to ${layer.name}`);
      const change = [reformat?.compiled?.inputs[0], reformat?.compiled?.outputs[0]].flatMap((tensor) =>
        tensor ? describeTensor(tensor) : [],
      );
      const text =
        joinWithDots(change.join(' → '), reformat?.profile && formatMs(reformat.profile.averageMs)) ||
        'by a layer of its own';
      return reformat ? [{ label: label(side), text, span: reformat.compiled?.span ?? reformat.span }] : [];
    }),
  );
}

function profileRows(build: Build | undefined, { profile }: Layer): Row[] {
  if (!profile || !build) return [];
  const layers = listedLayers(build);
  const rank = 1 + layers.filter((other) => (other.profile?.averageMs ?? 0) > profile.averageMs).length;
  const share = profile.totalMs / (sum(layers, (other) => other.profile?.totalMs) || 1);
  const text = joinWithDots(formatMs(profile.averageMs), `${formatShare(share)} of the time`, `rank ${rank}`);
  return [{ label: 'Profile', text, span: profile.span }];
}

function memoryRows({ memory }: Layer): Row[] {
  if (!memory) return [];
  const scratch = memory.scratchBytes !== undefined && `scratch ${formatBytes(memory.scratchBytes)}`;
  const text = joinWithDots(
    `host ${formatBytes(memory.hostBytes)}`,
    `device ${formatBytes(memory.deviceBytes)}`,
    scratch,
  );
  return [{ label: 'Memory', text, span: memory.span }];
}

function problemRows({ run, engine }: Scope, layer: Layer): Row[] {
  const own = run.occurrences.filter(
    (other) => other.values.layer === layer.name && itemAt(run.engines, other.engine) === engine,
  );
  return [...groupBy(own, ({ code }) => code)].map(([code, [first]]) => ({
    label: 'Note',
    text: ruleOf({ code }).summary,
    span: first?.span,
  }));
}

/** One line of Markdown, with no log text in it, on what the log lacks about a layer and how to get it. */
export function whatIsMissing({ run, build }: Scope, layer: Layer): string | undefined {
  // No flag helps a build that never finished.
  if (build?.purpose !== 'engine' || !(build.finished ?? build.engineOrder.length > 0)) return undefined;
  const lacksDetails = !layer.compiled?.type;
  const lacksTime = !build.layers.some((other) => other.profile);
  const lacking = [lacksDetails && 'shapes', lacksDetails && 'tactic', lacksTime && 'inference time'].filter(
    (item) => item !== false,
  );
  if (lacking.length === 0) return undefined;

  const text = `Not in this log: ${listed(lacking)}`;
  if (run.frontEnd !== 'trtexec') {
    return `${text}. ${lacksDetails ? 'A verbose logger prints the engine table' : 'Profiling the saved engine gives the time of each layer'}.`;
  }
  const profile = lacksTime ? ['--dumpProfile'] : [];
  const choices = (lacksDetails ? [dumpLayerDetails.flags, ['--verbose']] : [[]]).map((flags) => ({
    text: 'To print that',
    flags: [...flags, ...profile],
    drop: lacksTime ? buildOnlyFlags(run) : [],
  }));
  return `${text}. ${suggest(choices, { run })[0]?.text ?? ''}`.trim();
}
