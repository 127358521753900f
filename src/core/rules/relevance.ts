import type { LogRecord } from '../records/record';
import type { Match } from './match';
import { isFailureRole } from './roles';

/** Its names, and those of its calls that no other library has. */
const TENSORRT =
  /tensorrt|nvinfer|nvonnxparser|\btrt(?:exec|llm)?\b|2trt\b|create_?execution_?context|(?:deserialize|build)_?cuda_?engine|build_?serialized_?network/i;
/** What is used to make or run an engine. */
const NEIGHBOUR =
  /ultralytics|yolov\d|mmdeploy|pycuda|polygraphy|deepstream|fastdeploy|paddle|comfyui|onnx|\.(?:engine|plan)\b/i;
/** A mention bears on a failure that comes within so many lines: about one long traceback. */
const REACH = 60;
const SEARCHED_LENGTH = 2000;

/** Follows text in which TensorRT itself prints nothing, to tell whether a failure in it is about TensorRT. */
export class Relevance {
  /** A rule knows a failure, and that is TensorRT's by its wording or by what stands above it. */
  hasKnownFailure = false;
  /** There is a failure that may well be about TensorRT: enough for a file that the user names. */
  hasLikelyFailure = false;
  private tensorRTLine = -Infinity;
  private neighbourLine = -Infinity;

  read({ text, line }: LogRecord, match: Match | undefined): void {
    const rule = match?.rule;
    const isFailure = rule !== undefined && isFailureRole(rule.role);
    // TensorFlow says that it misses TensorRT, whatever it is used for.
    if (rule?.role === 'noise' && rule.patterns.length > 0) return;
    const start = text.slice(0, SEARCHED_LENGTH);
    if (TENSORRT.test(start)) this.tensorRTLine = line;
    else if (NEIGHBOUR.test(start)) this.neighbourLine = line;
    if (!isFailure) return;

    const isNearTensorRT = line - this.tensorRTLine <= REACH;
    const isTelling = rule.role === 'cause' || rule.role === 'consequence';
    this.hasKnownFailure ||= !rule.general || (isTelling && isNearTensorRT);
    this.hasLikelyFailure ||= rule.role === 'cause' || isNearTensorRT || line - this.neighbourLine <= REACH;
  }
}
