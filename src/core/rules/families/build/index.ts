import type { MessageRule } from '../../rule';
import { builderRules } from './builder';
import { internalFaultRules } from './internal-faults';
import { measurementRules } from './measurement';
import { memoryRules } from './memory';
import { settingRules } from './settings';

/** The builder's work. Its rules come first, since a skipped tactic quotes the error that it got over. */
export const buildFamilies: Record<string, MessageRule[]> = {
  'Builder and tactics': builderRules,
  'Builder settings': settingRules,
  'Faults inside the builder': internalFaultRules,
  Memory: memoryRules,
  Measurement: measurementRules,
};
