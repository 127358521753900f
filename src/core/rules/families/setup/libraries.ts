import type { MessageRule } from '../../rule';

export const libraryRules: MessageRule[] = [
  {
    code: 'library-not-found',
    role: 'cause',
    recoverable: true,
    summary: 'A library could not be loaded',
    patterns: [
      /Unable to (?:load|open) library: (?<library>[^\s)]+)/,
      /Could not load plugin library: (?<library>[^\s,]+)/,
      /Could not load library:? (?<library>\S*(?:cudnn|nvinfer)[^\s,]*)/,
      /Could not locate (?<library>zlibwapi\.dll|cudnn\w+\.dll)/,
      /^(?:ImportError|OSError): (?<library>libnv(?:infer|onnx)\S*): cannot open shared object file/,
    ],
    general: true,
    title: ({ library }) => `The library ${library} could not be loaded`,
    cause: 'TensorRT loads some libraries only when it needs them, and this one is not on the library path.',
    advice: ['Add its folder to LD_LIBRARY_PATH (PATH on Windows), or copy it beside the program'],
    example: '[E] [TRT] Error Code 6: Internal Error (Unable to load library: libnvinfer_builder_resource.so.8.6.1)',
  },
  {
    code: 'library-version-skew',
    role: 'noise',
    summary: 'Another version of cuDNN or cuBLAS was loaded',
    patterns: [
      /TensorRT was linked against (?<library>[A-Z/ ]{1,30}?) (?<linked>[\d.]+) but loaded [A-Z/ ]{1,30}? (?<loaded>[\d.]+)/i,
    ],
    distinct: 'library',
    title: ({ library, linked, loaded }) => `${library} ${loaded} was loaded, and TensorRT was built with ${linked}`,
    cause: 'This is usually harmless. Look at it only if an error from that library follows.',
    advice: [],
    example: '[W] [TRT] TensorRT was linked against cuDNN 8.9.0 but loaded cuDNN 8.7.0',
  },
  {
    code: 'lazy-loading-off',
    role: 'noise',
    summary: 'CUDA lazy loading is off',
    patterns: [/CUDA lazy loading is not enabled/],
    cause: 'Lazy loading saves memory and start-up time, but nothing depends on it.',
    advice: ['Set CUDA_MODULE_LOADING=LAZY in the environment'],
    example: '[W] [TRT] CUDA lazy loading is not enabled. Enabling it can significantly reduce device memory usage.',
  },
];
