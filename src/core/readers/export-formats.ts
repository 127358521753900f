import type { ProfileEntry, Tensor } from '../model/layer';
import { describedTensor, type LayerInfo } from './layer-info';

export interface Inference {
  gpuMs: number;
  hostMs: number;
  enqueueMs: number | undefined;
  h2dMs: number | undefined;
  d2hMs: number | undefined;
}

/** What trtexec writes for `--exportProfile`, `--exportLayerInfo` and `--exportTimes`. */
export type Export =
  | { kind: 'profile'; rows: { name: string; profile: ProfileEntry }[] }
  | { kind: 'layers'; rows: { name: string; info?: LayerInfo }[] }
  | { kind: 'times'; inferences: Inference[] };

/** Its message completes "The file was not used: …". */
export class ExportError extends Error {}

type Fields = Partial<Record<string, unknown>>;

const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value !== null ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);
const numberOf = (value: unknown) => (typeof value === 'number' ? value : undefined);

function required<T>(value: T | undefined, field: string, index: number): T {
  if (value === undefined) throw new ExportError(`it is malformed: entry ${index + 1} has no "${field}"`);
  return value;
}

/** Tells the three apart by their content, since people name them `.log` as often as `.json`. */
export function parseExport(text: string): Export {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new ExportError('it is not valid JSON; it may be cut off');
  }
  const entries = listOf(json).map(fieldsOf);
  const layers = listOf(fieldsOf(json).Layers);
  if (layers.length > 0) return { kind: 'layers', rows: layers.map(readLayer) };
  if (entries.some((entry) => 'computeMs' in entry)) return { kind: 'times', inferences: entries.map(readInference) };
  if (entries.some((entry) => 'averageMs' in entry)) {
    return {
      kind: 'profile',
      rows: entries.flatMap((entry, index) => ('count' in entry ? [] : readRow(entry, index))),
    };
  }
  throw new ExportError("it is not one of trtexec's profile, layer or timing exports");
}

function readRow(entry: Fields, index: number) {
  const figure = (field: string) => required(numberOf(entry[field]), field, index);
  return {
    name: required(textOf(entry.name), 'name', index),
    profile: {
      averageMs: figure('averageMs'),
      totalMs: figure('timeMs'),
      percent: figure('percentage'),
      medianMs: numberOf(entry.medianMs),
    },
  };
}

function readLayer(entry: unknown, index: number) {
  if (typeof entry === 'string') return { name: entry };
  const fields = fieldsOf(entry);
  return {
    name: required(textOf(fields.Name), 'Name', index),
    info: {
      type: required(textOf(fields.LayerType), 'LayerType', index),
      inputs: listOf(fields.Inputs).map(readTensor),
      outputs: listOf(fields.Outputs).map(readTensor),
      kernel: textOf(fields.TacticName),
      tactic: textOf(fields.TacticValue),
      groups: numberOf(fields.Groups),
      metadata: textOf(fields.Metadata) ?? '',
    },
  };
}

function readTensor(entry: unknown): Tensor {
  const fields = fieldsOf(entry);
  const format = textOf(fields['Format/Datatype']) ?? textOf(fields.Datatype) ?? '';
  return describedTensor(textOf(fields.Name) ?? '', listOf(fields.Dimensions).join(','), format);
}

function readInference(entry: Fields, index: number): Inference {
  const [start, end] = [numberOf(entry.startEnqMs), numberOf(entry.endEnqMs)];
  return {
    gpuMs: required(numberOf(entry.computeMs), 'computeMs', index),
    hostMs: required(numberOf(entry.latencyMs), 'latencyMs', index),
    enqueueMs: start === undefined || end === undefined ? undefined : end - start,
    h2dMs: numberOf(entry.h2dMs ?? entry.inMs),
    d2hMs: numberOf(entry.d2hMs ?? entry.outMs),
  };
}
