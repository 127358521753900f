import type { MessageRule } from '../../rule';
import { accuracyRules } from './accuracy';
import { calibrationRules } from './calibration';
import { importRules } from './import';
import { modelFileRules } from './model-files';
import { operatorRules } from './operators';
import { pluginRules } from './plugins';
import { precisionRules } from './precision';
import { profileRules } from './profiles';
import { quantizationRules } from './quantization';
import { shapeRules } from './shapes';

/** What TensorRT finds wrong with a network. */
export const modelFamilies: Record<string, MessageRule[]> = {
  'Model files': modelFileRules,
  Operators: operatorRules,
  'Parse and import': importRules,
  Plugins: pluginRules,
  'Optimisation profiles': profileRules,
  Shapes: shapeRules,
  Precision: precisionRules,
  'INT8 calibration': calibrationRules,
  'Quantize and dequantize nodes': quantizationRules,
  Accuracy: accuracyRules,
};
