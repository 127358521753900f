import { asserted, logged, raised } from '../../src/core/rules/families/llm/wording';
import { assertLike, diagnosisOf } from '../support/logs';

const nccl = (what) => `[TensorRT-LLM][ERROR] Failed, NCCL error send.cpp:4 '${what}'`;
const inTriton = (reason) =>
  `E0304 10:00:00.000002 1 model_lifecycle.cc:40] failed to load 'heron' version 1: Internal: unexpected error when creating modelInstanceState: ${reason}`;
const NOT_LOADED = asserted('Failed to deserialize cuda engine');

describe('TensorRT-LLM', () => {
  for (const [name, log, expected] of [
    [
      'too few ranks',
      raised('AssertionError: Engine world size (4) != Runtime world size (1)'),
      { message: /size of 4, but started with 1/ },
    ],
    [
      'a start by Slurm',
      raised('RuntimeError: The application appears to have been direct launched using "srun"'),
      { cause: /Slurm/ },
    ],
    [
      'a missing MPI',
      raised('ImportError: libmpi.so.12: cannot open shared object file'),
      { code: 'mpi-unusable', cause: /even for one GPU/ },
    ],
    ["NCCL's system error", nccl('unhandled system error'), { cause: /shared memory/ }],
    ["NCCL's invalid usage", nccl('invalid usage'), { cause: /same GPU/ }],
    ["NCCL's other errors", nccl('internal error'), { cause: /only in its own log/ }],
    [
      'missing scales',
      raised("RuntimeError: Required but not provided tensors:{'fc.per_channel_scale'}"),
      { cause: /no scales/ },
    ],
    [
      'other missing tensors',
      raised("RuntimeError: Required but not provided tensors:{'fc.bias'}"),
      { message: /fc\.bias/, cause: /another version/ },
    ],
    [
      'a world size that is a product',
      raised('AssertionError: Engine world size (2 * 2) != Runtime world size (1)'),
      { message: /size of 2 \* 2/ },
    ],
    ['mpirun as root', raised('RuntimeError: mpirun has detected an attempt to run as root.'), { cause: /as root/ }],
    ['too few slots', raised('RuntimeError: There are not enough slots available in the system'), { cause: /cores/ }],
    ['a check in speculative decoding', asserted('3 != 5', 'layers/medusaDecodingLayer.cpp'), { cause: /speculative/ }],
    ['no cache for cross attention', asserted('Must set crossKvCacheFraction'), { cause: /cross attention/ }],
    ['a field that was left out', asserted('Heron tokens are not given'), { cause: /left out/ }],
    [
      'a failed build',
      raised('AssertionError: Engine building failed, please check error log.'),
      { cause: /could not build/ },
    ],
    [
      'offloaded weights',
      raised('NotImplementedError: Cannot copy out of meta tensor; no data!'),
      { cause: /offloaded/ },
    ],
    ['bfloat16 in NumPy', raised('TypeError: Got unsupported ScalarType BFloat16'), { cause: /NumPy/ }],
    [
      'a model type that Transformers lacks',
      raised("KeyError: 'heron'", 'configuration_auto.py'),
      { cause: /older than the model/ },
    ],
    [
      'a class that was not imported',
      raised("AttributeError: 'NoneType' object has no attribute 'from_pretrained'", 'build.py'),
      { cause: /could not import/ },
    ],
    [
      "a script of one's own",
      raised('TypeError: f() missing 1 required positional argument').replace('/tensorrt_llm/', '/'),
      { cause: /nearly every release/ },
    ],
    ['tied embeddings', raised("KeyError: 'lm_head.weight'"), { cause: /shares its output weights/ }],
    ['an unquantized source', raised("KeyError: 'model.layers.3.up.qweight'"), { cause: /already quantized/ }],
    ['another architecture', raised("KeyError: 'model.layers.3.up.weight'"), { cause: /another architecture/ }],
    ['bfloat16', asserted('pre SM 80 GPUs do not support bfloat16'), { cause: /Ampere/ }],
    ['FP8 attention', asserted('FP8 FMHA can only be enabled on sm_90.'), { cause: /^FP8 needs/ }],
    ['fused attention', asserted('Unsupported architecture', 'kernels/fmhaRunner.cpp'), { cause: /^Fused attention/ }],
    ['another kernel', asserted('Unsupported Arch', 'kernels/pack.cpp'), { cause: /older or newer/ }],
    [
      'a wrong engine folder',
      inTriton('[json.exception.parse_error.101] parse error at line 1, column 1'),
      { cause: /folder is likely wrong/ },
    ],
    [
      "another version's configuration",
      inTriton("[json.exception.out_of_range.403] key 'heads' not found"),
      { message: /no heads/, cause: /another version/ },
    ],
    ['an engine that did not load', inTriton(NOT_LOADED), { code: 'trtllm-engine-not-loaded' }],
    [
      "TensorRT's reason before that",
      `[TensorRT-LLM][ERROR] 1: Magic tag does not match\n${NOT_LOADED}`,
      { code: 'engine-magic-tag' },
    ],
    [
      'a check on the KV cache',
      asserted('mFree > 0', 'batch_manager/kvCacheManager.cpp'),
      { message: /failed: mFree > 0$/, cause: /KV cache manager/ },
    ],
    ['a failed call of MPI', asserted('Failed: MPI error', 'common/mpiUtils.cpp'), { cause: /fewer ranks/ }],
    ['a check in a plugin', asserted('k % 64 == 0', 'plugins/gemm.cpp'), { cause: /kernel or a plugin/ }],
    [
      'a check in the runtime',
      raised(`RuntimeError: ${asserted('mDraft > 0', 'executor/run.cpp')}`),
      { cause: /in the runtime/ },
    ],
    [
      'a check that quotes CUDA',
      asserted('launch: no kernel image is available for execution on the device'),
      { cause: /compiled|built/ },
    ],
    [
      'a check in the attention plugin',
      asserted('mUsed', 'plugins/gptAttentionPlugin/a.cpp'),
      { cause: /attention options/ },
    ],
    [
      'a check whose path is cut off',
      logged('Assertion failed: mUsed (/src/cpp/tensorrt_llm/kern'),
      { code: 'trtllm-assertion' },
    ],
    ["an adapter's rank", asserted('Invalid low_rank (96).'), { cause: /rank is above/ }],
    ['an adapter that was not sent', asserted('LoRA task 3 not found in cache.'), { cause: /evicted/ }],
    ['a refused request', logged('Cannot process new request: no heron'), { cause: /refused before it ran/ }],
    ['a step that TensorRT refused', raised('RuntimeError: Executing TRT engine failed!'), { cause: /refused to run/ }],
    ['an exception on import', raised('OSError: heron', '__init__.py'), { cause: /was imported/ }],
    [
      'an unknown argument',
      raised('TypeError: f() takes 2 positional arguments but 3 were given'),
      { cause: /function's arguments/ },
    ],
    [
      'an exception in quantization',
      raised('IndexError: 3', 'quantization/quantize_by_modelopt.py'),
      { cause: /Model Optimizer/ },
    ],
    [
      'a weight that is None',
      raised("AttributeError: 'NoneType' object has no attribute 'to'", 'models/model_weights_loader.py'),
      { cause: /lm_head/ },
    ],
    ['a missing field', raised("KeyError: 'heron'", 'commands/build.py'), { cause: /lacks a field/ }],
    [
      'an exception in a tokenizer',
      raised('OSError: heron', '../transformers/tokenization_utils.py'),
      { cause: /Transformers loaded/ },
    ],
    ['an exception in a converter', raised('IndexError: 3', 'models/heron/convert.py'), { cause: /were converted/ }],
    ['a refused option', raised('ValueError: no heron', 'llmapi/llm_args.py'), { cause: /refused an option/ }],
    ['an exception in the PyTorch backend', raised('IndexError: 3', '_torch/heron.py'), { cause: /PyTorch backend/ }],
    ['an exception in a layer', raised('IndexError: 3', 'layers/heron.py'), { cause: /defined the network/ }],
    ['an exception in the runtime', raised('IndexError: 3', 'runtime/generation.py'), { cause: /in the runtime/ }],
    ['a failed download', raised('ConnectionError: heron', 'models/heron/convert.py'), { cause: /download/ }],
  ]) {
    it(`explains ${name}`, () => assertLike(diagnosisOf(log).problems[0], { rootCause: true, ...expected }));
  }
});
