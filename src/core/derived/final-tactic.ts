import { maxBy, memoized } from '../model/collections';
import type { Build } from '../model/engine';
import type { Attempt, Layer, Tensor, Trial } from '../model/layer';
import { parseFormat, type FormatCombination, type TensorFormat } from './formats';
import { tensorLinks } from './tensor-links';

/** The timing of the tactic that the engine uses. */
export interface FinalTactic {
  readonly trial: Trial;
  readonly attempt: Attempt;
  /** Whether the log leaves several formats possible, of which this is the most probable. */
  readonly isLikely: boolean;
}

interface Candidate {
  readonly trial: Trial;
  readonly attempt: Attempt;
  readonly format: FormatCombination;
}

const SIDES = ['inputs', 'outputs'] as const;
const WIDTHS: Record<string, number> = { Two: 2, Four: 4, Eight: 8, Sixteen: 16, 'Thirty-two': 32 };
const MOST_NEIGHBOURS = 8;

/** One tactic is often the fastest in several formats, so its id alone does not tell which timing is the engine's. */
export function finalTactic(build: Build, layer: Layer): FinalTactic | undefined {
  const possible = candidatesOf(build, layer);
  const agreeing = possible.length > 1 ? possible.filter((one) => fitsNeighbours(build, layer, one)) : possible;
  const left = agreeing.length > 0 ? agreeing : possible;
  const usual = left.filter((one) => hasLinearEnds(build, layer, one));
  const best = maxBy(usual.length > 0 ? usual : left, ({ attempt }) => -(attempt.fastest?.ms ?? 0));
  const isLikely = left.some(({ trial }) => trial.format !== best?.trial.format);
  return best && { trial: best.trial, attempt: best.attempt, isLikely };
}

/** The timings of the engine's tactic that nothing printed of this layer rules out. */
function candidatesOf(build: Build, layer: Layer): Candidate[] {
  const { compiled, trials } = layer;
  // A layer that became a NoOp runs no tactic.
  if (!compiled?.tactic || compiled.type === 'NoOp') return [];
  const timings = trials.flatMap((trial) =>
    trial.attempts.filter(({ fastest }) => fastest?.id === compiled.tactic).map((attempt) => ({ trial, attempt })),
  );
  // In TensorRT 7 a layer's type is not its runner's name.
  const typeIsRunner = trials.some(({ attempts }) => attempts.some(({ runner }) => runner === compiled.type));
  const fitting = timings
    .filter(({ trial, attempt }) => attempt.runner === (typeIsRunner ? compiled.type : trial.chosenRunner))
    .map((timing) => ({ ...timing, format: parseFormat(timing.trial.format ?? '') }))
    .filter(({ format }) => fitsReformats(layer, format) && fitsTensors(build, layer, format));
  // The table's tactic is the first optimisation profile's.
  return fitting.filter(({ trial }) => trial.shapeRange === fitting[0]?.trial.shapeRange);
}

/** A reformat prints the very format that the layer takes or gives. */
function fitsReformats({ reformats = [] }: Layer, format: FormatCombination): boolean {
  return reformats.every(({ side, index, from, to }) => {
    const [timed, printed] = side === 'input' ? [format.inputs[index], to] : [format.outputs[index], from];
    const [actual] = parseFormat(printed).inputs;
    return !timed || !actual || isSameFormat(timed, actual);
  });
}

/** Strides are not compared: those of a tensor that lies within a concatenation are the whole's. */
function isSameFormat(a: TensorFormat, b: TensorFormat): boolean {
  return a.precision === b.precision && a.width === b.width && a.order === b.order;
}

/** Older tables never show vectors, so only in one that does is a tensor without them known to have none. */
const showsVectors = memoized(({ layers }: Build) =>
  layers.some(({ compiled }) => compiled && !compiled.detailed && compiled.outputs.some(({ layout }) => layout)),
);

function fitsTensors(build: Build, { compiled }: Layer, format: FormatCombination): boolean {
  const plainWidth = !compiled?.detailed && showsVectors(build) ? 1 : undefined;
  return SIDES.every((side) => {
    const tensors = compiled?.[side] ?? [];
    if (tensors.length !== format[side].length) return true;
    return format[side].every((timed, index) => fitsTensor(timed, tensors[index], plainWidth));
  });
}

/** A layout is the engine table's width, or a sentence of the detailed layer information. */
function fitsTensor(timed: TensorFormat, tensor: Tensor | undefined, plainWidth: number | undefined): boolean {
  const { precision = timed.precision, layout = '' } = tensor ?? {};
  const order = /^Channel major/i.test(layout) ? 'last' : /row major/i.test(layout) ? 'first' : undefined;
  const stated = /(?:packed by|channel %) (\d+)/.exec(layout)?.[1] ?? WIDTHS[/^(\S+) wide/.exec(layout)?.[1] ?? ''];
  const width = Number(stated ?? (order ? 1 : (plainWidth ?? timed.width)));
  return precision === timed.precision && width === timed.width && (!order || !timed.order || order === timed.order);
}

/** A tensor has one format, so the layers at its other end narrow the choice. */
function fitsNeighbours(build: Build, { compiled }: Layer, { format }: Candidate): boolean {
  return SIDES.every((side) => {
    const tensors = compiled?.[side] ?? [];
    if (tensors.length !== format[side].length) return true;
    return format[side].every((timed, index) =>
      formatsAcross(build, tensors[index]?.name ?? '', side).every((formats) =>
        formats.some((other) => isSameFormat(timed, other)),
      ),
    );
  });
}

/** The engine's own inputs and outputs are linear unless the user asks for another format. */
function hasLinearEnds(build: Build, { compiled }: Layer, { format }: Candidate): boolean {
  const { writers, readers } = tensorLinks(build);
  return SIDES.every((side) =>
    format[side].every(({ width, order }, index) => {
      const isInner = (side === 'inputs' ? writers : readers).has(compiled?.[side][index]?.name ?? '');
      return isInner || (width === 1 && order === 'first');
    }),
  );
}

const knownCandidates = memoized((build: Build) => memoized((layer: Layer) => candidatesOf(build, layer)));

/** For each layer at the other end of a tensor that tells, the formats that it may have there. */
function formatsAcross(build: Build, tensor: string, side: (typeof SIDES)[number]): TensorFormat[][] {
  const { writers, readers } = tensorLinks(build);
  const [others, otherSide] = side === 'inputs' ? ([writers, 'outputs'] as const) : ([readers, 'inputs'] as const);
  return (others.get(tensor) ?? [])
    .slice(0, MOST_NEIGHBOURS)
    .map((other) => {
      const index = other.compiled?.[otherSide].findIndex(({ name }) => name === tensor) ?? -1;
      return knownCandidates(build)(other).flatMap(({ format }) => format[otherSide][index] ?? []);
    })
    .filter((formats) => formats.length > 0);
}
