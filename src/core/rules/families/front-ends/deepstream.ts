import type { MessageRule } from '../../rule';

export const deepStreamRules: MessageRule[] = [
  {
    code: 'deepstream-engine-rebuild',
    role: 'noise',
    summary: 'DeepStream found no usable engine, so it builds one',
    patterns: [/Deserialize engine failed because file path: \S+ open error/],
    trailers: [/deserialize engine from file :.{0,500} failed|failed, try rebuild/],
    event: 'retried',
    cause: 'This is normal on the first start.',
    advice: [
      'If it happens on every start, point `model-engine-file` at the engine that was saved, in a folder that can be written',
    ],
    example: 'ERROR: Deserialize engine failed because file path: /models/berry_b1_gpu0_fp16.engine open error',
  },
  {
    code: 'deepstream-batch-mismatch',
    role: 'cause',
    summary: "The engine's batch is smaller than DeepStream asks for",
    patterns: [/Backend has maxBatchSize (?<has>\d+) whereas (?<wanted>\d+) has been requested/],
    title: ({ has, wanted }) => `The engine takes a batch of ${has}, but DeepStream asks for ${wanted}`,
    cause: 'The model was likely exported with a fixed batch size.',
    advice: [
      'Exporting with a dynamic batch will likely fix it',
      "Or set `batch-size` in the nvinfer configuration to the engine's",
    ],
    example: 'WARNING: [TRT]: Backend has maxBatchSize 1 whereas 8 has been requested',
  },
  {
    code: 'deepstream-pipeline-failed',
    role: 'consequence',
    summary: 'The DeepStream pipeline failed',
    patterns: [/Failed to set pipeline to [A-Z]+|^App run failed/],
    general: true,
    cause: 'With no TensorRT error before it, the fault is likely in a source, a sink or another element.',
    advice: ['Read the lines that begin with "ERROR from", and run again with GST_DEBUG=3'],
    example: 'INFO: [TRT]: Loaded engine size: 3 MiB\nApp run failed',
  },
];
