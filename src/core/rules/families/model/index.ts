import type { MessageRule } from '../../rule';
import { importRules } from './import';
import { pluginRules } from './plugins';
import { precisionRules } from './precision';
import { shapeRules } from './shapes';

/** What TensorRT finds wrong with a network. */
export const modelFamilies: Record<string, MessageRule[]> = {
  'Parse and import': importRules,
  Plugins: pluginRules,
  'Shapes and profiles': shapeRules,
  'Precision and quantization': precisionRules,
};
