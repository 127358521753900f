import type { MessageRule } from '../../rule';

export const tfTrtRules: MessageRule[] = [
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
