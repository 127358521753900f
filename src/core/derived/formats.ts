import { unique } from '../model/collections';
import { precisionIn } from './layer-facts';

/** One tensor of a format combination, such as `Half(784,1:8,56,4)`. */
export interface TensorFormat {
  readonly text: string;
  readonly precision: string;
  /** How many channels one vector holds. */
  readonly width: number;
  /** Absent where the strides do not tell, as when all that follows the channels has the size 1. */
  readonly order: 'first' | 'last' | undefined;
  readonly rank: number;
}

export interface FormatCombination {
  readonly inputs: readonly TensorFormat[];
  readonly outputs: readonly TensorFormat[];
}

/** These widths exist in one order only. */
const ORDER_BY_WIDTH: Record<number, TensorFormat['order']> = { 8: 'last', 32: 'first' };

const TOKEN = /\b[A-Z]\w{1,12}\(|[(),]|->| where /g;

/** Takes `Half(8,1), Half(8,1) -> Float(8,1)` apart. A dynamic stride is an expression with brackets of its own. */
export function parseFormat(format: string): FormatCombination {
  const sides = { inputs: [] as TensorFormat[], outputs: [] as TensorFormat[] };
  let [side, depth, start, from] = [sides.inputs, 0, 0, 0];
  let strides: string[] = [];
  for (const { 0: token, index } of format.matchAll(TOKEN)) {
    if (token.endsWith('(')) {
      if (depth++ === 0) [start, from, strides] = [index, index + token.length, []];
    } else if (depth === 0) {
      if (token === ' where ') break;
      if (token === '->') side = sides.outputs;
    } else if (token === ',' || token === ')') {
      if (depth === 1) {
        strides.push(format.slice(from, index));
        from = index + 1;
      }
      if (token === ')' && --depth === 0) side.push(tensorFormat(format.slice(start, index + 1), strides));
    }
  }
  return sides;
}

function tensorFormat(text: string, printed: string[]): TensorFormat {
  const type = text.slice(0, text.indexOf('('));
  const width = Number(/:(\d+)/.exec(text)?.[1] ?? 1);
  // An expression is taken to be more than 1.
  const strides = printed.map((stride) => parseInt(stride, 10) || Infinity);
  if (isInnermostFirst(strides)) strides.reverse();
  const firstUnit = strides.indexOf(1);
  const isLast = firstUnit >= 0 && strides.findLastIndex((stride) => stride !== 1) > firstUnit;
  const isUnclear = width > 1 && printed.some((stride) => stride.startsWith('1:'));
  const order = isLast ? 'last' : isUnclear ? ORDER_BY_WIDTH[width] : 'first';
  return { text, precision: precisionIn(type) ?? type, width, order, rank: strides.length };
}

/** TensorRT 7 prints the batch's stride, which is the largest, at the end. */
function isInnermostFirst(strides: number[]): boolean {
  const [first = 0, last = 0] = [strides[0], strides.at(-1)];
  const isLargest = last < Infinity && first < last && strides.every((stride) => stride <= last);
  // Three strides may also be those of a channels-last tensor without a batch.
  return isLargest && (strides.length !== 3 || strides[1] !== last);
}

/** In the words of TensorRT's `TensorFormat` and of trtexec's `--inputIOFormats`. */
function tensorFormatName({ precision, width, order }: TensorFormat): string {
  if (width === 1) return `${precision} ${order === 'last' ? 'HWC' : 'linear'}`;
  return `${precision} ${order ? `${order === 'last' ? 'HWC' : 'CHW'}${width}` : `in vectors of ${width}`}`;
}

/** Such as `FP16 HWC8`, or `FP32 linear → INT8 CHW32`. */
export function formatName(format: string | undefined): string | undefined {
  const { inputs, outputs } = parseFormat(format ?? '');
  const sides = [inputs, outputs].map((tensors) => unique(tensors.map(tensorFormatName)).slice(0, 3).join(', '));
  return unique(sides.filter(Boolean)).join(' → ') || undefined;
}
