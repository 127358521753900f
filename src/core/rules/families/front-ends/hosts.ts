import { excerpt } from '../../../model/text';
import type { MessageRule } from '../../rule';

/** Programs that embed TensorRT: ONNX Runtime, DeepStream, Triton and TensorFlow. */
export const hostRules: MessageRule[] = [
  {
    code: 'ort-no-shape',
    role: 'cause',
    summary: 'A tensor that enters TensorRT has no shape',
    patterns: [/TensorRT input: (?<layer>\S+) has no shape specified/],
    title: ({ layer }) => `The tensor ${layer} has no shape recorded in the model`,
    cause:
      'ONNX Runtime split the model between providers, and TensorRT needs the shape of each tensor that enters its part.',
    advice: ["Run ONNX Runtime's `symbolic_shape_infer.py` on the model"],
    example:
      '[ONNXRuntimeError] : 1 : FAIL : TensorRT input: gate_out has no shape specified. Please run shape inference on the onnx model first.',
  },
  {
    code: 'ort-provider-load-failed',
    role: 'cause',
    recoverable: true,
    summary: 'ONNX Runtime could not load its TensorRT provider',
    patterns: [
      /Failed to load library \S*providers_tensorrt\.so with error: (?<library>[^\s:]+)/,
      /LoadLibrary failed with error \d+ .{0,400}providers_tensorrt\.dll/,
      /Please install TensorRT libraries/,
    ],
    title: ({ library }) =>
      `ONNX Runtime could not load its TensorRT provider${library ? `: ${library} is missing` : ''}`,
    cause:
      'The provider needs particular major versions of TensorRT and CUDA. The program often goes on without TensorRT.',
    advice: ['Install the versions that this ONNX Runtime was built for, and add their folder to the library path'],
    example:
      'Failed to load library libonnxruntime_providers_tensorrt.so with error: libnvinfer.so.10: cannot open shared object file',
  },
  {
    code: 'ort-provider-fallback',
    role: 'advice',
    summary: 'ONNX Runtime goes on with other providers',
    patterns: [/^Falling back to (?<providers>\[[^\]]{0,200}ExecutionProvider[^\]]{0,200}\]) and retrying/],
    event: 'fell-back',
    general: true,
    title: ({ providers }) => `ONNX Runtime fell back to ${providers}`,
    cause:
      'A provider failed, so the session runs on the next ones. The results are right, but TensorRT does not speed them up.',
    advice: ['Read the "EP Error" just above for the reason'],
    example: "[I] [TRT] Loaded engine size: 3 MiB\nFalling back to ['CPUExecutionProvider'] and retrying.",
  },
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
    code: 'triton-config-shape-mismatch',
    role: 'cause',
    summary: "Triton's configuration disagrees with the model",
    patterns: [
      /tensor '(?<tensor>[^']+)': the model expects \d+ dimensions \(shape (?<model>\[[^\]]*\])\) but the model configuration specifies \d+ dimensions \([^[]{0,120}(?<config>\[[^\]]*\])/,
      /for the model to support batching the shape should have at least 1 dimension/,
    ],
    general: true,
    title: ({ tensor, model, config }) =>
      tensor
        ? `The model's ${tensor} has shape ${model}, but config.pbtxt says ${config}`
        : 'config.pbtxt asks for batching, but the first dimension is fixed',
    cause: 'With `max_batch_size` above 0, Triton adds a first dimension, which must be dynamic in the model.',
    advice: ['Set `max_batch_size: 0` and give the full dimensions, or rebuild with a dynamic batch'],
    example:
      "E0304 10:00:00.000001 1 model_state.cc:40] tensor 'image': the model expects 4 dimensions (shape [1,3,64,64]) but the model configuration specifies 3 dimensions (shape [3,64,64])",
  },
  {
    code: 'triton-load-failed',
    role: 'consequence',
    summary: 'Triton could not load a model',
    patterns: [
      /^failed to load '(?<engine>[^']+)' version \d+: (?<reason>[^\n]+)/,
      /^\| (?<engine>\S+) +\| \d+ +\| UNAVAILABLE: (?<reason>[^|]+)/,
    ],
    trailers: [/failed to load all models/],
    general: true,
    stage: 'load',
    title: ({ engine, reason = '' }) =>
      engine ? `Triton could not load ${engine}: ${excerpt(reason)}` : 'Triton could not load all of its models',
    cause: 'Each model loads on its own, so the others may be fine. By default the server exits if any fails.',
    advice: [
      "Compare the names, types and shapes in config.pbtxt with the engine's",
      'Start Triton with verbose logging',
    ],
    example:
      "I0304 10:00:00.000001 1 logging.cc:40] Loaded engine size: 3 MiB\nE0304 10:00:00.000002 1 model_lifecycle.cc:40] failed to load 'berry' version 1: Invalid argument: unexpected inference input 'x'",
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
  {
    code: 'tftrt-not-found',
    role: 'noise',
    summary: 'TensorFlow did not find TensorRT, which matters only if you use TF-TRT',
    patterns: [
      /Could not find TensorRT|Could not load dynamic library 'libnvinfer|Cannot dlopen some TensorRT libraries/,
    ],
    general: true,
    cause: 'On import, TensorFlow probes for one exact version of TensorRT.',
    advice: ['Install that version only if you convert models with TF-TRT'],
    example: '[W] [TRT] TF-TRT Warning: Could not find TensorRT',
  },
  {
    code: 'tftrt-library-unusable',
    role: 'cause',
    summary: 'TF-TRT cannot use the installed TensorRT',
    patterns: [/getInferLibVersion symbol not found/],
    evidence: ['tftrt-not-found'],
    cause: 'The conversion needs the exact version of TensorRT that this TensorFlow was built with.',
    advice: ["Install that version, or use NVIDIA's TensorFlow container"],
    example: 'F tensorflow/compiler/tf2tensorrt/stub/nvinfer_stub.cc:49] getInferLibVersion symbol not found.',
  },
  {
    code: 'tftrt-native-fallback',
    role: 'advice',
    summary: 'A segment runs in TensorFlow because its engine failed to build',
    patterns: [/Engine creation for (?<layer>\S+) failed\. The native segment will be used/],
    event: 'fell-back',
    cause: 'The results are right, but that segment gets no speed-up.',
    advice: ['Look for the reason in the DefaultLogger records before this one'],
    example: '[W] [TRT] Engine creation for TRTEngineOp_2 failed. The native segment will be used instead.',
  },
];
