import type { MessageRule } from '../../rule';
import { bufferRules } from './buffers';
import { engineFileRules } from './engine-files';
import { enginePathRules } from './engine-paths';
import { inputShapeRules } from './input-shapes';
import { libraryRules } from './libraries';
import { libraryLoadingRules } from './library-loading';
import { runtimeRules } from './runtime';
import { weightRules } from './weights';

/** How TensorRT is installed and called. */
export const setupFamilies: Record<string, MessageRule[]> = {
  'Engine files': [...engineFileRules, ...enginePathRules, ...weightRules],
  Libraries: [...libraryLoadingRules, ...libraryRules],
  Runtime: [...inputShapeRules, ...bufferRules, ...runtimeRules],
};
