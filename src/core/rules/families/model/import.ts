import { excerpt } from '../../../model/text';
import { foldConstants, tryNewerRelease } from '../../common-advice';
import type { MessageRule } from '../../rule';

export const importRules: MessageRule[] = [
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
  {
    code: 'onnx-file-unreadable',
    role: 'cause',
    stage: 'import',
    summary: 'The file is missing or is not an ONNX model',
    patterns: [
      /Error parsing text-format \S*ModelProto: .{0,200}has no field named "(?<word>\w+)"/,
      /Error parsing text-format \S*ModelProto/,
      /(?:is not a regular file|Could not open file):? (?<path>\S+)/,
      /Failed to parse ONNX model from file:? (?<path>\S*)/,
      /Failed to parse the ONNX model/,
    ],
    title: ({ path }) => `${path || 'The model file'} is missing or is not a readable ONNX model`,
    cause: 'The parser could not read the file as an ONNX protobuf.',
    advice: [
      {
        text: 'The file starts with the word "version", so it is likely a Git LFS pointer: run `git lfs pull`',
        when: (_, { word }) => word === 'version',
      },
      "Check the path and the file's size, and download or export the model again",
    ],
    example: '[E] [TRT] ModelImporter.cpp:688: Failed to parse ONNX model from file: nets/berry.onnx',
  },
  {
    code: 'weights-type-unsupported',
    role: 'cause',
    stage: 'import',
    summary: 'A weight has a data type that the parser does not take',
    patterns: [/Found unsupported datatype \((?<type>\d+)\) when importing initializer: (?<name>\S+)/],
    title: ({ type, name }) => `The weight ${name} has ONNX data type ${type}, which this parser does not take`,
    cause: "The number is a value of ONNX's `TensorProto.DataType`: 11 is double, and 16 is bfloat16.",
    advice: ['Export the model with float32 or float16 weights', tryNewerRelease],
    example: '[E] [TRT] Found unsupported datatype (16) when importing initializer: stem.weight',
  },
  {
    code: 'external-weights-missing',
    role: 'cause',
    stage: 'import',
    summary: "A file with the model's weights cannot be opened",
    patterns: [
      /(?:onnx2trt_utils|WeightsContext)\.cpp:\d+: Failed to open file: (?<path>\S+)/,
      /Failed to read weights from external file: (?<path>\S+)/,
      /Failed to import initializer/,
      /Relative paths to parent \(\.\.\/\) are not allowed/,
    ],
    title: ({ path }) => `The model's external weights${path ? ` in ${path}` : ''} could not be read`,
    cause: 'Large models keep their weights in files beside the `.onnx`, and the parser could not open one.',
    advice: [
      'Keep the weight files in the same folder as the model',
      {
        text: 'Pass the path and not the bytes, which likely lets the parser find them: `parser.parse_from_file(path)`',
        only: ['python'],
      },
    ],
    example: '[E] [TRT] onnx2trt_utils.cpp:1310: Failed to open file: decoder.weight',
  },
  {
    code: 'must-be-initializer',
    role: 'cause',
    stage: 'import',
    summary: 'An input must be a constant, but the model computes it',
    patterns: [
      /must be an initializer/,
      /inputs\.at\(\d+\)\.is_weights\(\)/,
      /only supports input \w+ as an initializer/,
    ],
    cause: 'TensorRT needs this input at build time, and in the model it comes from other nodes.',
    advice: [foldConstants, 'If the value depends on the data, fix it in the model or try a newer TensorRT'],
    example: '[E] [TRT] [8] Assertion failed: inputs.at(1).is_weights() && "The pads input must be an initializer!"',
  },
  {
    code: 'uint8-unsupported',
    role: 'cause',
    stage: 'import',
    summary: 'The model uses UINT8 where TensorRT does not take it',
    patterns: [/Unsupported ONNX data type: UINT8/, /does not support UINT8 types for intermediate tensors/],
    cause: 'Old parsers reject UINT8 altogether. Newer ones take it only at the inputs and outputs of the network.',
    advice: ['Change the input or the Cast to float or INT32, at export or with ONNX GraphSurgeon'],
    example: '[E] [TRT] TensorRT does not support UINT8 types for intermediate tensors!',
  },
  {
    code: 'if-branch-shape-mismatch',
    role: 'cause',
    stage: 'import',
    summary: 'The two branches of an If give different shapes',
    patterns: [
      /IIfConditionalOutputLayer inputs must have the same shape\. Shapes are (?<first>\[[^\]]*\]) and (?<second>\[[^\]]*\])/,
      /IIfConditionalOutputLayer inputs must have the same shape/,
    ],
    title: ({ first, second }) =>
      `The two branches of an If give different shapes${first ? `, ${first} and ${second}` : ''}`,
    cause:
      'TensorRT needs one shape from both branches. Such an If likely comes from `squeeze(dim)` on a dynamic dimension.',
    advice: ['Replacing the squeeze with indexing or a reshape will likely remove the If', foldConstants],
    example:
      '[E] [TRT] If_9_OutputLayer: IIfConditionalOutputLayer inputs must have the same shape. Shapes are [2,8] and [2,1,8].',
  },
  {
    code: 'int64-cast-down',
    role: 'noise',
    summary: 'INT64 weights were cast down to INT32',
    patterns: [/generated with INT64 weights/, /weights outside the range of INT32 was (?<clamped>clamped)/],
    title: ({ clamped }) =>
      clamped
        ? 'INT64 weights were cast down to INT32, and some were clamped; this is rarely a problem'
        : 'INT64 weights were cast down to INT32; this is rarely a problem',
    cause:
      'Nearly every exported model gets this, and it is often blamed wrongly. It likely matters only if real values need more than 32 bits.',
    advice: [],
    example:
      '[W] [TRT] onnx2trt_utils.cpp:374: Your ONNX model has been generated with INT64 weights, while TensorRT does not natively support INT64. Attempting to cast down to INT32.',
  },
  {
    code: 'int64-binding',
    role: 'advice',
    summary: 'An input or output is 64-bit',
    patterns: [/Make sure (?<side>input|output) (?<tensor>.{1,300}?) has Int64 binding/],
    distinct: 'tensor',
    severity: (_, { run }) => (run.frontEnd === 'trtexec' ? 'information' : 'warning'),
    title: ({ side, tensor }) => `The ${side} ${tensor} is INT64, so its buffer must be too`,
    cause:
      'TensorRT 10 keeps 64-bit tensors as they are. Code written for TensorRT 8 likely still passes 32-bit values.',
    advice: ['Allocate and fill this buffer as int64 in your application'],
    example: '[W] [TRT] ModelImporter.cpp:420: Make sure input token_ids has Int64 binding.',
  },
  {
    code: 'parser-lossy-import',
    role: 'advice',
    summary: 'The import changed the meaning of the model slightly',
    patterns: [
      /(?<what>generated with double-typed weights)/,
      /(?<what>supports ONNX graphs generated with at least opset 7)/,
      /(?<what>currently ignores the "seed" field)/,
      /(?<what>using FLOAT32 precision to run an INT32 \w+)/,
    ],
    distinct: 'what',
    severity: () => 'information',
    title: (_, { text }) => excerpt(text),
    cause: 'The parser went on with the nearest thing that TensorRT has.',
    advice: ['Look here first if the results differ from those of the source model'],
    example:
      '[W] [TRT] TensorRT is using FLOAT32 precision to run an INT32 TopK. Rounding errors may occur for large integer values',
  },
  {
    code: 'explicit-batch-required',
    role: 'cause',
    stage: 'import',
    summary: 'The network was created without an explicit batch dimension',
    patterns: [/only supports TensorRT INetworkDefinitions with an explicit batch dimension/],
    cause: 'The ONNX parser of TensorRT 7 and 8 works only on a network created with the EXPLICIT_BATCH flag.',
    advice: [
      {
        text: 'Create the network with an explicit batch',
        flags: ['--explicitBatch'],
        python: 'builder.create_network(1 << int(trt.NetworkDefinitionCreationFlag.EXPLICIT_BATCH))',
      },
    ],
    example:
      '[E] [TRT] This version of the ONNX parser only supports TensorRT INetworkDefinitions with an explicit batch dimension.',
  },
  {
    code: 'onnx-parse-failed',
    role: 'cause',
    wraps: true,
    stage: 'import',
    summary: 'The ONNX parser rejected a node',
    patterns: [
      /In function \w+:\s+\[\d+\] Invalid Node - \S*\s+(?<reason>\S[^\n]*)/,
      /In function \w+:\s+\[\d+\] (?<reason>[^\n]+)/,
      /In node -?\d+ [^\n]{0,600}?\(\w+\): [A-Z_]+: (?<reason>[^\n]+)/,
    ],
    distinct: ['reason', 'operator'],
    title: ({ reason = '' }) => `The ONNX parser failed: ${excerpt(reason)}`,
    cause: "The node uses its operator in a way that this parser does not support. The reason is the parser's own.",
    advice: [foldConstants, tryNewerRelease],
    example:
      '[E] [TRT] ERROR: builtin_op_importers.cpp:77 In function importResize:\n[8] Assertion failed: mode != "cubic"',
  },
  {
    code: 'parse-node-context',
    role: 'consequence',
    stage: 'import',
    summary: 'The ONNX parser says which node it failed on',
    patterns: [/While parsing node number \d+/],
    trailers: [/--- (?:Begin|End) node ---/, /^(?:input|output): "/, /In function \w+:$/],
    title: (_, { text }) => `The ONNX parser failed: ${excerpt(text)}`,
    cause: 'These records locate a parse error. The reason follows them, on a line that may have no prefix.',
    advice: ['Capture standard error too, and read the lines after "End node"'],
    example: '[E] [TRT] ModelImporter.cpp:726: While parsing node number 4 [Pad -> "padded"]:',
  },
];
