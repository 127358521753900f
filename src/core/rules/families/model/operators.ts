import type { MessageRule } from '../../rule';

export const operatorRules: MessageRule[] = [
  {
    code: 'unsupported-op',
    role: 'cause',
    stage: 'import',
    summary: 'The ONNX parser does not support an operator',
    patterns: [
      /getPluginCreator could not find plugin:? (?<operator>[^\s,]+)/,
      /Cannot find plugin: (?<operator>[^\s,]+)/,
      /\] No importer registered for op: (?<operator>\w+)$/m,
      /operator: (?<operator>\w+) \(check\w+\): UNSUPPORTED_NODE: false$/m,
      /In function check(?<operator>\w+):\s+\[\d+\] false$/m,
      /Validator error: \S+ Unsupported operation (?<operator>\w+)/,
      /Plugin not found, are the plugin name, version, and namespace correct/,
    ],
    // The parser also logs a failed lookup when it goes on to find the plugin under another version.
    recoverable: true,
    distinct: 'operator',
    title: ({ operator }) =>
      `${operator ? `Operator ${operator}` : 'An operator'} is not supported, and no plugin provides it`,
    evidence: ['operator-as-plugin'],
    cause:
      'The parser cannot import this operator, and has no plugin of the same name. That is why the log may speak of plugins even if you never used one.',
    advice: [
      {
        text: 'Upgrade to TensorRT 8.2 or later, which has Round',
        when: (_, { operator }) => operator === 'Round',
        before: '8.2',
      },
      {
        text: 'Upgrade to TensorRT 8.5 or later, which has GridSample and NonZero',
        when: (_, { operator }) => operator === 'GridSample' || operator === 'NonZero',
        before: '8.5',
      },
      {
        text: 'Upgrade to TensorRT 8.6 or later, which has LayerNormalization',
        when: (_, { operator }) => operator === 'LayerNormalization',
        before: '8.6',
      },
      { text: 'ONNX Runtime gives such a node to another provider, which costs only speed', only: ['onnxruntime'] },
      'If it is a custom operator, load the library of its plugin before the model is parsed',
      'Otherwise rewrite it with supported operators, or see whether a newer TensorRT has it',
    ],
    example: '[E] [TRT] 3: getPluginCreator could not find plugin: SoftHistogram version: 1',
  },
  {
    code: 'operator-as-plugin',
    role: 'noise',
    summary: 'An operator is looked up among the plugins',
    patterns: [/^No (?:importer|checker) registered for op: (?<operator>\S+?)\. Attempting/],
    quietStarts: ['No importer registered', 'No checker registered'],
    distinct: 'operator',
    title: ({ operator }) => `${operator} is not built in, so the parser looks for a plugin`,
    cause: 'This is how every plugin is imported. It matters only if no plugin is found.',
    advice: [],
    example: '[I] [TRT] No importer registered for op: BoxVote. Attempting to import as plugin.',
  },
];
