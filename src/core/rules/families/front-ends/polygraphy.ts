import { excerpt } from '../../../model/text';
import type { MessageRule } from '../../rule';

const common = { role: 'cause', splitFrom: 'python-exception' } as const;

/** What Polygraphy itself refuses, after `[!]` or in a PolygraphyException. */
export const polygraphyRules: MessageRule[] = [
  {
    ...common,
    code: 'polygraphy-input-mismatch',
    summary: 'The data given to Polygraphy does not fit an input of the model',
    patterns: [
      /Input tensor: (?<tensor>\S{1,300}) \| Received (?:unexpected|incompatible) (?<what>dtype|shape): ?(?<given>[^\n]{0,80}?)\.?(?:$|\n| Note)/,
      /The following inputs were not found|Some inputs are missing|Extra inputs in `feed_dict`|Missing inputs in `feed_dict`/,
    ],
    title: ({ tensor, what, given }) =>
      tensor
        ? `The model does not take ${what} ${given} for ${tensor}`
        : "The input names given to Polygraphy are not the model's",
    cause: "Polygraphy checks each array's name, type and shape against the model, and converts nothing.",
    advice: [
      'List the inputs with `polygraphy inspect model`, and give arrays of exactly those names, types and shapes',
    ],
    example: '[!] Input tensor: image | Received unexpected dtype: float64.',
    moreExamples: ["[!] The following inputs were not found: {'picture'}."],
  },
  {
    ...common,
    code: 'polygraphy-output-names',
    summary: 'Polygraphy cannot find the outputs that it should mark or compare',
    patterns: [/The following outputs were not found|All outputs were skipped, no common outputs found/],
    cause: 'The names are not in this model, or the runners that are compared name their outputs differently.',
    advice: [
      'List the tensors with `polygraphy inspect model model.onnx --show layers`, and mark the same ones for each runner',
    ],
    example: "[!] The following outputs were not found: {'ripeness'}.",
  },
  {
    ...common,
    code: 'polygraphy-module-missing',
    summary: 'Polygraphy needs a package that it cannot import',
    patterns: [/Module: '(?<name>[\w.]+)' is required but (?:could not be imported|is not installed)/],
    title: ({ name }) => `Polygraphy needs ${name}, and cannot import it`,
    cause: 'Polygraphy installs none of the packages that it drives, and imports each when it is first used.',
    advice: [
      'Install it for the same Python, or set POLYGRAPHY_AUTOINSTALL_DEPS=1',
      'If it is installed, import it by hand to see the error',
    ],
    example: "[!] Module: 'onnxruntime' is required but could not be imported.",
  },
  {
    ...common,
    code: 'polygraphy-model-type',
    summary: 'Polygraphy cannot tell or use the type of the model',
    patterns: [/Could not automatically determine model type for: (?<file>[^\n]{1,300})/],
    title: ({ file = '' }) => `Polygraphy cannot tell the type of ${excerpt(file, 120)}`,
    cause: "It goes by the file's suffix, and does not know this one.",
    advice: ['Name the type, as in `polygraphy run model.trt --model-type engine --trt`'],
    example: '[!] Could not automatically determine model type for: berry.bin',
  },
];
