import type { MessageRule } from '../../rule';
import { dlaRules } from './dla';
import { gpuRules } from './gpus';
import { usageRules } from './usage';

/** What only some releases of TensorRT have: GPUs, calls, options and the DLA. */
export const versionFamilies: Record<string, MessageRule[]> = {
  GPUs: gpuRules,
  'Options and API': usageRules,
  DLA: dlaRules,
};
