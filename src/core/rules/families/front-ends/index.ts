import type { MessageRule } from '../../rule';
import { deepStreamRules } from './deepstream';
import { onnxRuntimeRules } from './onnx-runtime';
import { pyTorchRules } from './pytorch';
import { tfTrtRules } from './tf-trt';
import { torchExportRules } from './torch-export';
import { torchTensorRTRules } from './torch-tensorrt';
import { torchTensorRTCheckRules } from './torch-tensorrt-checks';
import { tritonRules } from './triton';
import { tritonConfigRules } from './triton-config';

/** Programs that are built on TensorRT. Those that quote PyTorch's errors come after PyTorch's own. */
export const frontEndFamilies: Record<string, MessageRule[]> = {
  'PyTorch and its exporters': [...torchExportRules, ...pyTorchRules],
  'Torch-TensorRT': [...torchTensorRTRules, ...torchTensorRTCheckRules],
  'ONNX Runtime': onnxRuntimeRules,
  Triton: [...tritonConfigRules, ...tritonRules],
  DeepStream: deepStreamRules,
  'TF-TRT': tfTrtRules,
};
