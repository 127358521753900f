import type { MessageRule } from '../rule';

const CUDA_ERRORS = new Map([
  ['2', 'the GPU is out of memory'],
  ['35', 'the driver is too old for this CUDA'],
  ['100', 'no GPU is visible'],
]);

export const cudaRules: MessageRule[] = [
  {
    code: 'cuda-init-failed',
    role: 'cause',
    recoverable: true,
    summary: 'CUDA could not start',
    patterns: [
      /CUDA initialization failure with error:? (?<error>\d+)/,
      /^Cuda failure: (?:CUDA driver version is insufficient|no CUDA-capable device)/,
    ],
    evidence: ['gpu-memory-unknown'],
    title: ({ error }) => {
      const meaning = CUDA_ERRORS.get(error ?? '');
      return `CUDA could not start${error ? ` (error ${error}${meaning ? `: ${meaning}` : ''})` : ''}`;
    },
    cause: 'Without CUDA there is no builder and no runtime. Some versions log this as a mere warning.',
    advice: [
      {
        text: 'Updating the driver, or installing a TensorRT built for its CUDA version, will likely fix it',
        when: (_, { error }) => error === '35',
      },
      'Check that `nvidia-smi` works in the same environment, and which CUDA version it shows',
    ],
    example: '[W] [TRT] CUDA initialization failure with error: 100. Please check your CUDA installation.',
  },
  {
    code: 'gpu-memory-unknown',
    role: 'noise',
    summary: "TensorRT could not read the GPU's memory use",
    patterns: [/^Unable to determine GPU memory usage/],
    cause: 'Alone this is harmless. It often comes before a failure to start CUDA.',
    advice: [],
    example: '[W] [TRT] Unable to determine GPU memory usage',
  },
  {
    code: 'cublas-assertion',
    role: 'cause',
    summary: 'A cuBLAS call failed',
    patterns: [/cublasStatus == CUBLAS_STATUS_SUCCESS/],
    evidence: ['library-version-skew'],
    cause: 'Most reports come from CUDA 10.2 without its patches.',
    advice: [
      'On CUDA 10.2, install both of its patches',
      {
        text: 'Build without cuBLASLt',
        flags: ['--tacticSources=-cublasLt'],
        python: 'config.set_tactic_sources(1 << int(trt.TacticSource.CUBLAS))',
      },
    ],
    example: '[E] [TRT] Error Code 2: Internal Error (Assertion cublasStatus == CUBLAS_STATUS_SUCCESS failed. )',
  },
  {
    code: 'illegal-memory-access',
    role: 'cause',
    summary: 'A kernel accessed memory that is not its own',
    patterns: [/an illegal memory access/],
    general: true,
    cause:
      'Every later CUDA call repeats this error, so the place that reports it says little. Likely culprits are a plugin, a buffer that is too small, or a host pointer.',
    advice: [
      'Check that each buffer is on the device and large enough for its shape and batch',
      'Run under `compute-sanitizer` to find the kernel',
    ],
    example: '[E] [TRT] Error Code 1: Cuda Runtime (an illegal memory access was encountered)',
  },
  {
    code: 'teardown-order',
    role: 'noise',
    summary: 'Objects were released in the wrong order at exit',
    patterns: [
      /\((?:driver shutting down|context is destroyed)\)|Error \d+ destroying (?:stream|event)|Destroying an? \w+ (?:object )?before destroying/,
      /(?:::~|deallocate|in free\b|in ~).{0,200}(?:invalid device context|invalid resource handle|invalid argument)/,
    ],
    cause:
      'CUDA was shut down before TensorRT. Earlier results are not affected, but the process may crash on its way out.',
    advice: ['Release the execution context, the engine and the runtime, in that order, while CUDA is still up'],
    example: '[E] [TRT] 1: [defaultAllocator.cpp::deallocate::42] Error Code 1: Cuda Runtime (driver shutting down)',
  },
  {
    code: 'cuda-context-mismatch',
    role: 'cause',
    summary: 'The engine is likely used from another CUDA context',
    patterns: [/\((?:invalid resource handle|Cask [Cc]onvolution execution)\)/],
    cause:
      'The engine or stream likely belongs to a different context than the current one, as when PyCUDA and PyTorch share a process.',
    advice: ['Use one CUDA context for everything. With PyTorch, let it initialise CUDA first'],
    example: '[E] [TRT] 1: [reformat.cpp::executeCutensor::332] Error Code 1: Cuda Runtime (invalid resource handle)',
  },
];
