import type { MessageRule } from '../../rule';
import { deepStreamRules } from './deepstream';
import { diffusionRules } from './diffusion';
import { jetsonInferenceRules } from './jetson-inference';
import { mmdeployRules } from './mmdeploy';
import { onnxRuntimeRules } from './onnx-runtime';
import { paddleRules } from './paddle';
import { polygraphyRules } from './polygraphy';
import { pyTorchRules } from './pytorch';
import { tfTrtRules } from './tf-trt';
import { torchExportRules } from './torch-export';
import { torchTensorRTRules } from './torch-tensorrt';
import { torchTensorRTCheckRules } from './torch-tensorrt-checks';
import { torch2trtRules } from './torch2trt';
import { tritonRules } from './triton';
import { tritonConfigRules } from './triton-config';
import { yoloRules } from './yolo';

/** Programs that are built on TensorRT. Those that quote PyTorch's errors come after PyTorch's own. */
export const frontEndFamilies: Record<string, MessageRule[]> = {
  'PyTorch and its exporters': [...torchExportRules, ...pyTorchRules],
  'Torch-TensorRT': [...torchTensorRTRules, ...torchTensorRTCheckRules],
  torch2trt: torch2trtRules,
  'Ultralytics and YOLOv5': yoloRules,
  'ONNX Runtime': onnxRuntimeRules,
  Triton: [...tritonConfigRules, ...tritonRules],
  DeepStream: deepStreamRules,
  'jetson-inference': jetsonInferenceRules,
  mmdeploy: mmdeployRules,
  'Paddle and FastDeploy': paddleRules,
  'ComfyUI and the Stable Diffusion WebUI': diffusionRules,
  Polygraphy: polygraphyRules,
  'TF-TRT': tfTrtRules,
};
