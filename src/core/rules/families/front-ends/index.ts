import type { MessageRule } from '../../rule';
import { deepStreamRules } from './deepstream';
import { onnxRuntimeRules } from './onnx-runtime';
import { tfTrtRules } from './tf-trt';
import { torchTensorRTRules } from './torch-tensorrt';
import { tritonRules } from './triton';

/** Programs that are built on TensorRT. */
export const frontEndFamilies: Record<string, MessageRule[]> = {
  'Torch-TensorRT': torchTensorRTRules,
  'ONNX Runtime': onnxRuntimeRules,
  Triton: tritonRules,
  DeepStream: deepStreamRules,
  'TF-TRT': tfTrtRules,
};
