import { builderRules } from './catalogue/builder';
import { consequenceRules } from './catalogue/consequences';
import { crashRules } from './catalogue/crashes';
import { cudaRules } from './catalogue/cuda';
import { dlaRules } from './catalogue/dla';
import { engineFileRules } from './catalogue/engine-files';
import { hostRules } from './catalogue/hosts';
import { importRules, parserFallbackRules } from './catalogue/import';
import { measurementRules } from './catalogue/measurement';
import { memoryRules } from './catalogue/memory';
import { pluginRules } from './catalogue/plugins';
import { precisionRules } from './catalogue/precision';
import { runtimeRules } from './catalogue/runtime';
import { shapeRules } from './catalogue/shapes';
import { torchRules } from './catalogue/torch';
import { unknownRules } from './catalogue/unknown';
import { usageRules } from './catalogue/usage';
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
