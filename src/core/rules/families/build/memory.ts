import { formatBytes } from '../../../model/units';
import { freeGpuMemory } from '../../common-advice';
import type { MessageRule } from '../../rule';

export const memoryRules: MessageRule[] = [
  {
    code: 'trtllm-runtime-oom',
    role: 'cause',
    summary: 'TensorRT-LLM ran out of GPU memory',
    patterns: [/CUDA runtime error in (?:::)?cudaMalloc.{0,200}out of memory/],
    cause: 'The weights, the activations and the KV cache do not fit on the GPU together.',
    advice: [
      'Rebuild with a smaller `max_batch_size` or sequence length',
      'Quantize the model, or spread it over more GPUs',
    ],
    example:
      '[TensorRT-LLM][ERROR] CUDA runtime error in ::cudaMallocAsync(ptr, n, mCudaStream->get()): out of memory (buffers.h:112)',
  },
  {
    code: 'gpu-out-of-memory',
    role: 'cause',
    recoverable: true,
    summary: 'The GPU ran out of memory',
    patterns: [
      /OutOfMemory \(Requested size was (?<bytes>\d[\d,.]*) bytes/,
      /Requested amount of (?:GPU )?memory \((?<bytes>\d[\d,.]*) bytes\) could not be allocated/,
      /Error Code \d+: (?:OutOfMemory|Cuda Runtime \(out of memory)|Cuda Error in \w+: 2 \(out of memory\)|^Cuda failure: out of memory|OutOfMemory Error in/,
    ],
    title: ({ bytes }) =>
      `The GPU ran out of memory${bytes ? ` when asked for ${formatBytes(Number(bytes.replace(/\D/g, '')))}` : ''}`,
    cause: 'An allocation on the device failed. While it times tactics the builder gets over that; later it does not.',
    advice: [freeGpuMemory, 'Lower the workspace limit, which leaves more for the weights'],
    example:
      '[E] [TRT] 2: [virtualMemoryBuffer.cpp::resizePhysical::140] Error Code 2: OutOfMemory (Requested size was 4294967296 bytes.)',
  },
  {
    code: 'framework-out-of-memory',
    role: 'cause',
    recoverable: true,
    general: true,
    summary: 'PyTorch or PyCUDA ran out of GPU memory',
    patterns: [/CUDA out of memory\. Tried to allocate|cuMemAlloc failed: out of memory/],
    cause: 'They share the GPU with TensorRT, whose memory they do not count.',
    advice: [freeGpuMemory, 'Release the source model once the engine is built'],
    example: '[I] [TRT] Loaded engine size: 3 MiB\npycuda._driver.MemoryError: cuMemAlloc failed: out of memory',
  },
  {
    code: 'host-out-of-memory',
    role: 'cause',
    general: true,
    summary: 'System memory likely ran out',
    patterns: [/std::bad_alloc/],
    cause:
      'An allocation in system memory failed. An absurd size, from a wrong shape or a damaged file, does that too.',
    advice: ['Add swap or close other programs', 'Check the input shapes and the files that are loaded'],
    example: '[E] [TRT] 1: Unexpected exception std::bad_alloc',
  },
  {
    code: 'allocation-dump',
    role: 'consequence',
    summary: 'TensorRT lists its allocations after one failed',
    patterns: [/The current device memory allocations dump as below/],
    trailers: [/^\[0x?[\da-f]*\]:\d+ :/],
    cause: 'The list follows a failed allocation and is no problem of its own.',
    advice: [freeGpuMemory],
    example: '[W] [TRT] -------------- The current device memory allocations dump as below --------------',
  },
  {
    code: 'protobuf-large-message',
    role: 'noise',
    general: true,
    summary: 'The ONNX file is large',
    patterns: [/Reading dangerously large protocol message/],
    trailers: [/^The total number of bytes read was/],
    cause: 'Protobuf warns of large files. It stops only past 2 GB, where a model needs external weight files.',
    advice: [],
    example: '[W] [TRT] Reading dangerously large protocol message.',
  },
];
