import type { MessageRule } from '../../rule';
import { cppApiRules } from './cpp-api';
import { dlaRules } from './dla';
import { gpuRules } from './gpus';
import { networkModeRules } from './network-modes';
import { oldParserRules } from './old-parsers';
import { pythonApiRules } from './python-api';
import { neighbourRules } from './python-neighbours';
import { optionRules } from './trtexec-options';

/** What only some releases of TensorRT have: GPUs, calls, options and the DLA. */
export const versionFamilies: Record<string, MessageRule[]> = {
  GPUs: gpuRules,
  "trtexec's options": optionRules,
  'APIs of other releases': [...pythonApiRules, ...neighbourRules, ...cppApiRules, ...oldParserRules],
  'Typing and batch modes': networkModeRules,
  DLA: dlaRules,
};
