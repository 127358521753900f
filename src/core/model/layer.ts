import type { Span } from './span';

export interface Tensor {
  name: string;
  /** `FP32`, `FP16`, `INT8` and so on. */
  precision?: string;
  /** Dimensions with commas; -1 is dynamic. */
  shape?: string;
  layout?: string;
}

/** Tensors, or the ONNX parser's text for them: most are never looked at. Read it with `tensorsOf`. */
export type TensorList = Tensor[] | string;

/** An ONNX node or Torch operator, before TensorRT fused it into layers. */
export interface SourceNode {
  name: string;
  operator: string;
  span: Span;
  inputs: TensorList;
  outputs: TensorList;
  /** Such as `3×3, stride 2`. */
  detail?: string;
  location?: SourceLocation;
}

export interface SourceLocation {
  path: string;
  line: number;
}

export interface TimedTactic {
  /** As printed: ids exceed 2^53. */
  id: string;
  ms: number;
  kernel?: string;
}

/** One kernel family's answer for one layer in one format. Of its tactics only the fastest is kept. */
export interface Attempt {
  runner: string;
  span: Span;
  timedCount: number;
  fastest: TimedTactic | undefined;
  /** Where the runner said that it has no valid tactics. */
  declined: Span | undefined;
}

/** One combination of input and output formats that the builder tried for a layer. */
export interface Trial {
  format: string | undefined;
  span: Span;
  shapeRange: number;
  attempts: Attempt[];
  /** The best runner for this format, which need not be the format that the engine uses. */
  chosenRunner: string | undefined;
}

/** What the built engine holds, from the engine table, `--dumpLayerInfo` or `--exportLayerInfo`. */
export interface CompiledLayer {
  /** Absent when only a JSON export lists the layer. */
  span?: Span;
  type?: string;
  tactic?: string;
  inputs: Tensor[];
  outputs: Tensor[];
  /** Whether it comes from detailed layer information, which has exact formats and kernel names. */
  detailed?: boolean;
  groups?: number;
}

export interface ProfileEntry {
  span?: Span;
  averageMs: number;
  medianMs?: number;
  totalMs: number;
  percent: number;
}

export interface Reformat {
  span: Span;
  side: 'input' | 'output';
  index: number;
  from: string;
  to: string;
}

export interface Layer {
  name: string;
  /** The first mention. */
  span: Span;
  trials: Trial[];
  /** The first stretch of the log that times this layer. */
  timing?: Span;
  /** Time spent on timing it, by the log's clock. */
  tuningSeconds?: number;
  declinedBy?: string[];
  placement?: { span: Span; device: 'GPU' | 'DLA'; type?: string };
  compiled?: CompiledLayer;
  /** The kernel of the final tactic. */
  kernel?: string;
  /** The ONNX nodes that TensorRT's own metadata assigns to this layer. */
  nodeNames?: string[];
  reformats?: Reformat[];
  memory?: { span: Span; hostBytes: number; deviceBytes: number; scratchBytes?: number };
  profile?: ProfileEntry;
}

/** One step of graph optimisation. */
export interface Fusion {
  span: Span;
  /** The optimiser's pass, such as `ConvReluFusion`. */
  pass: string;
  layers: string[];
  /** The layer that swallowed `layers` and kept its own name. */
  into?: string;
}

export function createLayer(name: string, span: Span): Layer {
  return {
    name,
    span,
    trials: [],
    timing: undefined,
    tuningSeconds: undefined,
    declinedBy: undefined,
    placement: undefined,
    compiled: undefined,
    kernel: undefined,
    nodeNames: undefined,
    reformats: undefined,
    memory: undefined,
    profile: undefined,
  };
}
