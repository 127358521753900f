import { builderRules } from './families/builder';
import { consequenceRules } from './families/consequences';
import { crashRules } from './families/crashes';
import { cudaRules } from './families/cuda';
import { dlaRules } from './families/dla';
import { engineFileRules } from './families/engine-files';
import { hostRules } from './families/hosts';
import { importRules, parserFallbackRules } from './families/import';
import { measurementRules } from './families/measurement';
import { memoryRules } from './families/memory';
import { pluginRules } from './families/plugins';
import { precisionRules } from './families/precision';
import { runtimeRules } from './families/runtime';
import { shapeRules } from './families/shapes';
import { torchRules } from './families/torch';
import { unknownRules } from './families/unknown';
import { usageRules } from './families/usage';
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
  'CUDA and libraries': cudaRules,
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
