import type { MessageRule } from '../../rule';
import { builderRules } from './builder';
import { measurementRules } from './measurement';
import { memoryRules } from './memory';

/** The builder's work. Its rules come first, since a skipped tactic quotes the error that it got over. */
export const buildFamilies: Record<string, MessageRule[]> = {
  'Builder and tactics': builderRules,
  Memory: memoryRules,
  Measurement: measurementRules,
};
