import type { MessageRule } from '../../rule';
import { engineFileRules } from './engine-files';
import { libraryRules } from './libraries';
import { runtimeRules } from './runtime';

/** How TensorRT is installed and called. */
export const setupFamilies: Record<string, MessageRule[]> = {
  'Engine files': engineFileRules,
  Libraries: libraryRules,
  Runtime: runtimeRules,
};
