import type { Benchmark } from './benchmark';
import type { Build, Network } from './build';
import type { SourceLocation } from './layer';
import type { Omissions } from './limits';
import type { Sighting } from './problem';
import { copySpan, type Position, type Span } from './span';

/** From the vaguest to the most telling: a run takes the last of these that it shows signs of. */
export const FRONT_END_NAMES = {
  custom: 'TensorRT',
  cpp: 'TensorRT C++',
  python: 'Python API',
  paddle: 'Paddle-TRT',
  'tf-trt': 'TF-TRT',
  onnxruntime: 'ONNX Runtime',
  'torch-tensorrt': 'Torch-TensorRT',
  triton: 'Triton',
  'tensorrt-llm': 'TensorRT-LLM',
  deepstream: 'DeepStream',
  polygraphy: 'Polygraphy',
  trtexec: 'trtexec',
  sample: 'TensorRT sample',
} as const;

export type FrontEnd = keyof typeof FRONT_END_NAMES;

export const PHASE_NAMES = {
  options: 'Options',
  device: 'Device',
  import: 'Import',
  optimisation: 'Optimisation',
  calibration: 'Calibration',
  tactics: 'Tactic timing',
  engine: 'Engine',
  load: 'Engine loading',
  benchmark: 'Benchmark',
  profile: 'Profile',
  traceback: 'Traceback',
} as const;

export type PhaseKind = keyof typeof PHASE_NAMES;

export interface Phase {
  kind: PhaseKind;
  span: Span;
  /** Index in `Run.builds`. */
  build: number | undefined;
  /** The optimisation profile that is being timed. */
  shapeRange: number;
  /** Seconds by the log's clock. A phase lasts until the next begins, silence included. */
  startTime: number | undefined;
  endTime: number | undefined;
}

export interface Setting {
  name: string;
  value: string;
  span: Span;
}

export interface Frame extends SourceLocation {
  span: Span;
  function: string | undefined;
}

export interface MemorySample {
  span: Span;
  label: string;
  cpuMib: number;
  gpuMib: number;
}

/** A stretch in which the log printed nothing. `span` is the record before it. */
export interface Silence {
  span: Span;
  startTime: number;
  seconds: number;
}

export interface Calibration {
  span: Span;
  batches: number;
  fromCache: boolean;
  postProcessed?: Span;
}

/** One execution of a program that uses TensorRT. */
export interface Run {
  span: Span;
  firstRecord: Span;
  /** Where its last record begins. */
  lastRecord: Position;
  frontEnd: FrontEnd;
  /** Whether anything shows that TensorRT took part. A run without that is not reported. */
  hasTensorRT: boolean;
  version?: string;
  command?: string;
  /** The opening banner of a front end that also prints a closing one. */
  openingBanner?: Span;
  verdict?: { span: Span; passed: boolean };
  options: Setting[];
  device: Setting[];
  /** The shape of each input that was benchmarked. */
  inputs: Setting[];
  phases: Phase[];
  networks: Network[];
  builds: Build[];
  calibration?: Calibration;
  benchmark: Benchmark;
  /** trtexec's own figure, which includes import and calibration. */
  built?: { span: Span; seconds: number };
  timingCache?: { span: Span; saved: boolean };
  memory: MemorySample[];
  silences: Silence[];
  frames: Frame[];
  sightings: Sighting[];
  /** The latest sign that work went on. */
  lastProgress?: Position;
  /** The latest sign that all errors so far were overcome. */
  lastRecovery?: Position;
  /** Whether one of several independent parts failed for good, so that the success of another is no recovery. */
  isDefeated?: boolean;
  /** The latest sign that a piece of work was completed. */
  lastSuccess?: Span;
  /** Names of the JSON exports that were joined in. */
  exports?: string[];
}

export interface Log {
  runs: Run[];
  end: Position;
  counts: {
    records: number;
    /** Records that no reader and no rule knew. */
    unclassified: number;
    /** Records that begin in the middle of a line. */
    joined: number;
    /** The furthest column at which one of those begins. */
    longestJoined: number;
    coloured: number;
  };
  omitted: Omissions;
}

/** Absent fields are set too: runs of one shape keep the code that reads every record fast. */
export function createRun(span: Span): Run {
  return {
    span: copySpan(span),
    firstRecord: span,
    lastRecord: { line: span.line, column: span.column },
    version: undefined,
    command: undefined,
    openingBanner: undefined,
    verdict: undefined,
    calibration: undefined,
    built: undefined,
    timingCache: undefined,
    lastProgress: undefined,
    lastRecovery: undefined,
    lastSuccess: undefined,
    frontEnd: 'custom',
    hasTensorRT: false,
    options: [],
    device: [],
    inputs: [],
    phases: [],
    networks: [],
    builds: [],
    benchmark: { metrics: {}, trace: [], traceStride: 1 },
    memory: [],
    silences: [],
    frames: [],
    sightings: [],
  };
}
