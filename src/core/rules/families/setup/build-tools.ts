import { baseName, excerpt } from '../../../model/text';
import type { MessageRule } from '../../rule';

/** What is left of a failed build when no rule knows the compiler's words. */
export const buildToolRules: MessageRule[] = [
  {
    code: 'compile-error',
    role: 'suspect',
    general: true,
    summary: 'A source file does not compile',
    patterns: [
      // The kernels that TensorRT generates are not the user's source.
      /(?<![\w.+-])(?!generatedNative|__myl)(?<file>[\w.+-]{1,100}\.(?:cpp|cc|cu|cuh|h|hpp))(?::\d+:\d+|\(\d+(?:,\d+)?\)) ?: (?:fatal )?error(?: C\d{4})?: (?<what>[^\n]{1,300})/,
    ],
    title: ({ file = '', what = '' }) => `${baseName(file)} does not compile: ${excerpt(what, 120)}`,
    cause:
      'This is the first compiler error, and later ones often follow from it. In a project that builds for others, likely a dependency is of another version here.',
    advice: [
      "Compare your TensorRT, CUDA and compiler versions with the project's, and use its branch for your release",
      'Check that the include path holds the headers of one TensorRT only',
    ],
    refine: ({ what = '' }) =>
      /ISO C\+\+ 20\d\d|C\+\+\d\d|-std=|(?:make_unique|optional|string_view|filesystem).{1,40}\bstd\b/.test(what)
        ? {
            cause: 'The code likely needs a newer C++ standard than the compiler was asked for.',
            advice: ['Compile with `-std=c++17`, or set CMAKE_CXX_STANDARD and CMAKE_CUDA_STANDARD to 17'],
          }
        : undefined,
    example: "Building the TensorRT plugin\npress.cpp:12:5: error: expected ';' before 'return'",
  },
  {
    code: 'build-step-failed',
    role: 'consequence',
    general: true,
    summary: 'Compiling or linking failed',
    patterns: [
      /^g?make(?:\[\d+\])?: \*\*\* \[[^\n]{1,400}\] (?:Error|错误) \d|^ninja: build stopped|ld returned 1 exit status|^-- Configuring incomplete/,
    ],
    cause: 'The build tool says only that a step failed. The reason is in the first error that the step printed.',
    advice: ['Build again with one job and `2>&1`, and read the first line that says "error"'],
    example: 'Building the TensorRT plugin\nmake: *** [Makefile:8: all] Error 2',
  },
];
