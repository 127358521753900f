import { builderRules } from './families/build/builder';
import { consequenceRules } from './families/consequences';
import { crashRules } from './families/crashes';
import { libraryRules } from './families/setup/libraries';
import { dlaRules } from './families/build/dla';
import { engineFileRules } from './families/setup/engine-files';
import { hostRules } from './families/front-ends/hosts';
import { importRules, parserFallbackRules } from './families/model/import';
import { measurementRules } from './families/build/measurement';
import { memoryRules } from './families/build/memory';
import { pluginRules } from './families/model/plugins';
import { precisionRules } from './families/model/precision';
import { runtimeRules } from './families/setup/runtime';
import { shapeRules } from './families/model/shapes';
import { torchRules } from './families/front-ends/torch';
import { unknownRules } from './families/unknown';
import { usageRules } from './families/setup/usage';
import type { MessageRule } from './rule';

/**
 * The first rule that matches wins. The builder's come first, since a skipped tactic quotes the error that it got
 * over, and the vague ones come last.
 */
export const RULE_FAMILIES: Record<string, MessageRule[]> = {
  'Builder and tactics': builderRules,
  'Parse and import': importRules,
  Plugins: pluginRules,
  'Shapes and profiles': shapeRules,
  Memory: memoryRules,
  'Precision and quantization': precisionRules,
  DLA: dlaRules,
  'Engine files': engineFileRules,
  'Options and API': usageRules,
  'CUDA and libraries': libraryRules,
  Runtime: runtimeRules,
  Measurement: measurementRules,
  'Torch-TensorRT': torchRules,
  'ONNX Runtime, DeepStream, Triton and TF-TRT': hostRules,
  'Follow-on messages': [...parserFallbackRules, ...consequenceRules],
  'Crashes and unknown messages': [...crashRules, ...Object.values(unknownRules)],
};

export const MESSAGE_RULES = Object.values(RULE_FAMILIES).flat();

const byCode = new Map(MESSAGE_RULES.map((rule) => [rule.code, rule]));

export function ruleOf({ code }: { code: string }): MessageRule {
  return byCode.get(code) ?? unknownRules.error;
}
