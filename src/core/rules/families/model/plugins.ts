import type { MessageRule } from '../../rule';

export const pluginRules: MessageRule[] = [
  {
    code: 'plugin-missing-at-deserialize',
    role: 'cause',
    stage: 'load',
    summary: 'The engine needs a plugin that is not loaded',
    patterns: [/Cannot deserialize plugin since corresponding IPluginCreator\w* not found/],
    evidence: ['unsupported-op'],
    title: (_, { engine }, { run }) => {
      const name = run.occurrences.find((other) => other.code === 'unsupported-op' && other.engine === engine)?.values
        .operator;
      return `The engine needs ${name ? `the plugin ${name}` : 'a plugin'}, which this process has not loaded`;
    },
    cause: 'A plugin must be registered in the process that loads the engine, not only in the one that built it.',
    advice: [
      { text: "Pass the plugin's library with `--staticPlugins`", only: ['trtexec'], since: '8.6' },
      { text: "Pass the plugin's library with `--plugins`", only: ['trtexec'], before: '8.6' },
      { text: 'For a stock plugin, call `trt.init_libnvinfer_plugins(logger, "")` first', only: ['python'] },
      { text: 'For a stock plugin, call `initLibNvInferPlugins` first', only: ['cpp', 'custom'] },
      { text: "Load the plugin's library before the engine, for instance with LD_PRELOAD", except: ['trtexec'] },
    ],
    example:
      '[E] [TRT] 1: [pluginV2Runner.cpp::load::299] Error Code 1: Serialization (Serialization assertion creator failed.Cannot deserialize plugin since corresponding IPluginCreator not found in Plugin Registry)',
  },
  {
    code: 'plugin-format-unsupported',
    role: 'cause',
    stage: 'build',
    summary: 'A plugin accepts none of the formats offered to it',
    patterns: [
      /(?:^|\()(?<layer>[^\s(]{1,500}): could not find any supported formats consistent with input\/output data types/,
    ],
    distinct: 'layer',
    title: ({ layer }) => `The plugin ${layer} accepts no format for its input and output types`,
    cause:
      "The plugin's `supportsFormatCombination` said no to every combination of the types that the network gives it.",
    advice: ["Compare the types of the layer's inputs and outputs with those that the plugin accepts"],
    example:
      '[E] [TRT] 9: [pluginV2Builder.cpp::reportPluginError::23] Error Code 9: Internal Error (/vote: could not find any supported formats consistent with input/output data types)',
  },
  {
    code: 'plugin-attribute-missing',
    role: 'advice',
    summary: "A node lacks one of its plugin's attributes",
    patterns: [/Attribute (?<name>\S+) not found in plugin node/],
    distinct: 'name',
    severity: () => 'information',
    title: ({ name }) => `A plugin node has no attribute ${name}, so the plugin's default applies`,
    cause: 'The plugin declares a field that the ONNX node leaves out.',
    advice: ['Add the attribute to the node if the plugin has no default for it'],
    example:
      '[W] [TRT] Attribute top_k not found in plugin node! Ensure that the plugin creator has a default value defined or the engine may fail to build.',
  },
  {
    code: 'plugin-already-registered',
    role: 'noise',
    summary: 'A plugin could not be registered, likely because it already is',
    patterns: [/Could not register plugin creator/],
    cause: 'This is logged as an error, but it likely means only that two libraries bring the same plugin.',
    advice: [],
    example: '[E] [TRT] Could not register plugin creator - ::BoxVote version 1',
  },
];
