import type { MessageRule } from '../../rule';
import { hostRules } from './hosts';
import { torchRules } from './torch';

/** Programs that are built on TensorRT. */
export const frontEndFamilies: Record<string, MessageRule[]> = {
  'Torch-TensorRT': torchRules,
  'ONNX Runtime, DeepStream, Triton and TF-TRT': hostRules,
};
