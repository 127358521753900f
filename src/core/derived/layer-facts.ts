import { maxBy } from '../model/collections';
import type { Attempt, Layer, Trial } from '../model/layer';
import { reformatTarget } from './layer-names';

const PRECISIONS: [RegExp, string][] = [
  [/bf(?:loat)?16/i, 'BF16'],
  [/half|fp16|float16/i, 'FP16'],
  [/fp8|float8/i, 'FP8'],
  [/fp4|float4/i, 'FP4'],
  [/double|float64/i, 'FP64'],
  [/float|fp32/i, 'FP32'],
  [/uint8/i, 'UINT8'],
  [/int8/i, 'INT8'],
  [/int32/i, 'INT32'],
  [/int64/i, 'INT64'],
  [/int4/i, 'INT4'],
  [/bool/i, 'BOOL'],
];

/** One spelling for `Half`, `float16` and `Channel major FP16 format`. */
export function precisionIn(dataType: string): string | undefined {
  return PRECISIONS.find(([pattern]) => pattern.test(dataType))?.[1];
}

/** The precision of the first input of a format combination, else of its output. */
export function precisionOfFormat(format: string | undefined): string | undefined {
  return precisionIn(/\b[A-Z]\w{1,10}(?=\()/.exec(format ?? '')?.[0] ?? '');
}

export function precisionOf({ compiled }: Layer): string | undefined {
  return compiled?.inputs[0]?.precision ?? compiled?.outputs[0]?.precision;
}

export function typeOf(layer: Layer): string | undefined {
  return layer.compiled?.type ?? layer.placement?.type;
}

export function deviceOf(layer: Layer): 'GPU' | 'DLA' | undefined {
  const type = layer.compiled?.type;
  return layer.placement?.device ?? (type === undefined ? undefined : type === 'DLA' ? 'DLA' : 'GPU');
}

/** A quantizer that stands alone runs as a reformat, but the model asked for it. */
export function isQuantizer(layer: Layer): boolean {
  return (
    !reformatTarget(layer.name) &&
    /(?:Quantize|Dequantize)Linear[\w.]{0,20}$/.test(layer.name) &&
    /^(?:Reformat|COPY|Scale|Quantize|Dequantize|)$/i.test(typeOf(layer) ?? '')
  );
}

/** Reformats go by many names, and those that cost nothing have the type NoOp. */
export function isReformat(layer: Layer): boolean {
  if (reformatTarget(layer.name)) return true;
  const type = typeOf(layer);
  return type === undefined
    ? / (?:copy|to nvm|from nvm)$/.test(layer.name)
    : /^(?:Reformat|COPY)$/.test(type) && !isQuantizer(layer);
}

export function isConvolution(layer: Layer): boolean {
  return /conv/i.test(typeOf(layer) ?? '');
}

export function fastestAttempt(trial: Trial): Attempt | undefined {
  const timed = trial.attempts.filter((attempt) => attempt.fastest);
  return maxBy(timed, (attempt) => -(attempt.fastest?.ms ?? 0));
}

/** Whether any runner offered a tactic for the layer, in any format. */
export function hasTactic(layer: Layer): boolean {
  return layer.trials.some((trial) => trial.chosenRunner ?? fastestAttempt(trial));
}

export function declinedAttempts(layer: Layer): Attempt[] {
  return layer.trials.flatMap((trial) => trial.attempts.filter((attempt) => attempt.declined));
}

/** The kernel of the engine's tactic, where the layer information or the timings name it. */
export function kernelOf({ compiled, kernel, trials }: Layer): string | undefined {
  if (kernel || !compiled) return kernel;
  const timings = trials.flatMap((trial) => trial.attempts.map((attempt) => attempt.fastest));
  return timings.find((tactic) => tactic?.kernel && tactic.id === compiled.tactic)?.kernel;
}

/** A tactic's id without its leading zeros. */
export function shortTacticId(id: string): string {
  return id.replace(/^0x0+(?=.)/, '0x');
}
