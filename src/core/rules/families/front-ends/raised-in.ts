import type { Repeats } from '../../../model/occurrence';
import type { Refinement, Situation } from '../../rule';
import { framesOf } from './evidence';
import { leaveInPyTorch } from './torch-tensorrt-checks';
import { throughOnnx } from './torch2trt';
import { nameTheTask } from './yolo';

interface Place extends Refinement {
  /** Tested on a frame's path, with forward slashes. */
  path: RegExp;
  exception?: RegExp;
}

const PLACES: Place[] = [
  {
    path: /torch2trt\w*\/(?:converters\/|torch2trt\w*\.py)/,
    cause:
      'It was raised inside torch2trt. Likely a converter does not handle this use of an operation, or is older than this PyTorch or TensorRT.',
    advice: ['Update torch2trt, or rewrite the operation in the last frame of your model', throughOnnx],
  },
  {
    path: /torch_tensorrt\/(?:dynamo\/conversion|fx\/converters)\/(?:impl\/|\w*(?:converters|utils)\.py)/,
    cause:
      "It was raised in one of Torch-TensorRT's converters, which likely does not handle this use of its operator.",
    advice: [leaveInPyTorch, 'Compile with static shapes', 'Upgrade Torch-TensorRT and PyTorch together'],
  },
  {
    path: /torch_tensorrt\/dynamo\/(?:partitioning|lowering)\//,
    cause:
      'It was raised while Torch-TensorRT rewrote or split the graph, before TensorRT saw it. That is likely a bug in Torch-TensorRT.',
    advice: [
      'Upgrade Torch-TensorRT and PyTorch together',
      'Try `use_fast_partitioner=False`, or another `min_block_size`',
    ],
  },
  {
    path: /torch\/onnx\/(?:\w+\/){0,2}symbolic_\w+\.py/,
    cause:
      "It was raised while PyTorch translated an operator to ONNX, before TensorRT saw the model. The frame's function names the operator.",
    advice: ['Export with a newer PyTorch and a higher `opset_version`', 'Or rewrite that operation'],
  },
  {
    path: /ultralytics\/.*(?:results|predict|predictor)\.py/,
    exception: /^KeyError: \d+$/,
    cause:
      'A class number is not among the names of the model. Likely the outputs of an exported model are read as those of another task.',
    advice: [nameTheTask, 'Export with Ultralytics itself, which stores the task and the names in the engine'],
  },
];

/** What the innermost frame says of an exception that no rule knows, if that frame is a front end's. */
export function explainByFrame(repeats: Repeats, situation: Situation): Refinement | undefined {
  const innermost = framesOf(repeats, situation).at(-1)?.path.replaceAll('\\', '/') ?? '';
  const place = PLACES.find(({ path, exception }) => path.test(innermost) && (exception?.test(repeats.text) ?? true));
  return place && { cause: place.cause, advice: place.advice };
}
