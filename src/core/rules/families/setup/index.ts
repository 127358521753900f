import type { MessageRule } from '../../rule';
import { engineFileRules } from './engine-files';
import { libraryRules } from './libraries';
import { runtimeRules } from './runtime';
import { usageRules } from './usage';

/** How TensorRT is installed and called. */
export const setupFamilies: Record<string, MessageRule[]> = {
  'Engine files': engineFileRules,
  'Options and API': usageRules,
  Libraries: libraryRules,
  Runtime: runtimeRules,
};
