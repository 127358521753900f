import { displayName } from '../../../derived/layer-names';
import { listed } from '../../../model/text';
import { plural } from '../../../model/units';
import type { MessageRule } from '../../rule';

const compareWithFp32 = "Compare the engine's outputs with those of an FP32 build";

export const precisionRules: MessageRule[] = [
  {
    code: 'fp16-subnormal-weights',
    role: 'advice',
    summary: 'Some weights do not fit FP16',
    patterns: [
      /encountered issues when converting weights between types/,
      /had the following issues when converted to FP16/,
    ],
    trailers: [
      /- (?<subnormal>\d+) weights are affected by this issue: Detected subnormal/,
      /- (?<clamped>\d+) weights are affected by this issue: Detected values less than/,
      /- (?<overflowed>\d+) weights are affected by this issue: Detected (?:finite )?FP32/,
      /weights are affected by this issue|Subnormal FP16 values detected|Values less than smallest positive FP16|^- Finite FP32 values which would overflow/,
      /If this is not the desired behavior, please modify the weights|Check verbose logs for the list of affected weights/,
    ],
    title: ({ subnormal, clamped, overflowed }) => {
      const counts = [
        subnormal && `${subnormal} subnormal`,
        clamped && `${clamped} clamped`,
        overflowed && `${overflowed} overflowed`,
      ];
      const detail = counts.filter(Boolean).join(', ');
      return `Some weights do not fit FP16${detail && ` (${detail})`}; compare the outputs with FP32`;
    },
    cause: "The values lie outside FP16's normal range. The build goes on, and accuracy is often untouched.",
    advice: [compareWithFp32, 'If they are worse, keep the sensitive layers in FP32'],
    example:
      '[W] [TRT] TensorRT encountered issues when converting weights between types and that could affect accuracy.\n[W] [TRT] - 4 weights are affected by this issue: Detected subnormal FP16 values.',
  },
  {
    code: 'layernorm-fp16-overflow',
    role: 'advice',
    summary: 'Layer normalisation in FP16 may overflow',
    patterns: [/Detected layernorm nodes in FP16/],
    trailers: [/Running layernorm after self-attention (?:in|with) FP16/],
    cause: 'A layer norm made of separate operators squares and sums in FP16, which can overflow.',
    advice: [
      { text: 'Export with opset 17 or later, so that it is one operator', since: '8.6' },
      'Keep those layers in FP32',
    ],
    example: '[W] [TRT] Detected layernorm nodes in FP16.',
  },
  {
    code: 'precision-constraint-ignored',
    role: 'advice',
    summary: 'The requested precision was ignored',
    patterns: [
      /^For layer (?<layer>.+?) a non-conforming implementation was chosen/,
      /No implementation of layer (?<layer>.+?) obeys the requested constraints/,
      /No implementation obeys reformatting-free rules/,
    ],
    quietStarts: ['For layer '],
    severity: () => 'information',
    statesCount: true,
    title: (_, { count, layers }) =>
      layers.length > 0
        ? `Requested precision ignored for ${count === 1 ? displayName(layers[0] ?? '') : plural(count, 'layer')}`
        : 'Requested formats needed reformatting after all',
    cause: 'By default a precision set on a layer is only a hint, and a faster kernel in another precision wins.',
    advice: [
      {
        text: 'If the precision matters, make the builder obey it',
        flags: ['--precisionConstraints=obey'],
        python: 'config.set_flag(trt.BuilderFlag.OBEY_PRECISION_CONSTRAINTS)',
        since: '8.2',
        before: '11',
      },
    ],
    example:
      '[V] [TRT] For layer head a non-conforming implementation was chosen than was requested i.e. requested layer computation precision and output precision types were ignored.',
  },
  {
    code: 'mixed-operand-types',
    role: 'noise',
    summary: 'Elementwise layers mix two types',
    patterns: [/^IElementWiseLayer with inputs .+ first input has type/],
    cause: 'The operands have different types, so TensorRT converts one. TensorRT-LLM builds print many of these.',
    advice: [],
    example:
      '[W] [TRT] IElementWiseLayer with inputs a and b: first input has type Half but second input has type Float.',
  },
  {
    code: 'precision-not-enabled',
    role: 'cause',
    stage: 'build',
    summary: 'A layer asks for a precision that the builder was not given',
    patterns: [
      /precision has been set for a layer or layer output, but (?<precision>\w+) is not configured in the builder/,
    ],
    title: ({ precision = '' }) => `The model needs ${precision.toUpperCase()}, which is not enabled in the builder`,
    cause: 'A layer or a quantize node uses a type whose builder flag is off.',
    advice: ['int8', 'fp16'].map((type) => ({
      text: `Enable ${type.toUpperCase()}`,
      flags: [`--${type}`],
      python: `config.set_flag(trt.BuilderFlag.${type.toUpperCase()})`,
      before: '11',
      when: (_, { precision }) => precision?.toLowerCase() === type,
    })),
    example:
      '[E] [TRT] Int8 precision has been set for a layer or layer output, but int8 is not configured in the builder',
  },
  {
    code: 'calibration-no-scales',
    role: 'cause',
    stage: 'build',
    summary: 'INT8 is on, but nothing supplied scales',
    patterns: [/Calibration failure occurred with no scaling factors detected/],
    evidence: ['calibrator-not-used', 'calibration-no-batch'],
    cause: 'INT8 needs a calibrator, dynamic ranges or quantize nodes, and this build had none of them.',
    advice: ['Supply a calibrator or a quantized model, or turn INT8 off'],
    example:
      '[E] [TRT] 4: [standardEngineBuilder.cpp::initCalibrationParams::1460] Error Code 4: Internal Error (Calibration failure occurred with no scaling factors detected.)',
  },
  {
    code: 'calibrator-not-used',
    role: 'advice',
    summary: 'INT8 is on without a calibrator',
    patterns: [/Calibrator is not being used/],
    severity: () => 'information',
    cause:
      'The scales must come from dynamic ranges. trtexec makes them up, which is good for timing but not for accuracy.',
    advice: ['Calibrate or quantize the model before you deploy the engine'],
    example:
      '[W] [TRT] Calibrator is not being used. Users must provide dynamic range for all tensors that are not Int32 or Bool.',
  },
  {
    code: 'calibrator-callback-exception',
    role: 'cause',
    recoverable: true,
    summary: 'The calibrator raised an exception',
    patterns: [/Exception caught in (?<method>\w+)\(\): (?<reason>[^\n]{0,200})/],
    title: ({ method, reason }) => `The calibrator's ${method}() raised: ${reason}`,
    evidence: ['calibration-no-batch'],
    cause: 'TensorRT swallows the exception, goes on without data, and fails later.',
    advice: [
      'Call `get_batch` yourself to see the whole traceback',
      {
        text: 'It likely returned something other than a list of integer device pointers',
        when: (_, { reason }) => !!reason?.includes('Unable to cast'),
      },
    ],
    example: "[E] [TRT] Exception caught in get_batch(): KeyError: 'image'",
  },
  {
    code: 'calibration-map-at',
    role: 'cause',
    stage: 'build',
    summary: 'INT8 calibration failed with _Map_base::at',
    brief: '_Map_base::at',
    patterns: [/Unexpected exception (?:_Map_base::at|invalid unordered_map<K, T> key)/, /what\(\):\s+_Map_base::at/],
    evidence: ['calibration-no-batch'],
    title: (_values, _repeats, { engine }) => {
      const calibration = engine?.calibration;
      if (!calibration) return 'The builder failed with _Map_base::at, which is known from INT8 calibration';
      const reason =
        calibration.batches === 0 ? ': no batch was calibrated, so the calibrator likely delivered no data' : '';
      return `INT8 calibration failed with _Map_base::at${reason}`;
    },
    cause:
      'A lookup failed inside the builder, likely because a tensor got no scale. The tensor named last is only where it began.',
    advice: [
      'Check that `get_batch` returns device pointers on its first call, and that its data is not empty or used up',
      'Delete any old calibration cache',
    ],
    example: '[E] [TRT] 1: Unexpected exception _Map_base::at',
  },
  {
    code: 'int8-missing-scale',
    role: 'advice',
    summary: 'Some tensors have no INT8 scale',
    patterns: [/Missing (?:scale and zero-point|dynamic range) for tensor (?<layer>.+?), expect fall back/],
    severity: () => 'information',
    statesCount: true,
    title: (_, { count, layers }) =>
      `No INT8 scale for ${listed(
        layers.map((name) => displayName(name, 40)),
        count,
        2,
      )}`,
    cause:
      'Layers that touch these tensors stay in floating point. That is usual for constants, softmax and normalisation.',
    advice: ['If most convolutions are listed, the calibration cache is likely from another model: delete it'],
    example:
      '[W] [TRT] Missing scale and zero-point for tensor probs, expect fall back to non-int8 implementation for any layer consuming or producing given tensor',
  },
  {
    code: 'calibrator-notes',
    role: 'noise',
    summary: 'TensorRT remarks on the calibrator',
    patterns: [/Calibrator won't be used in explicit (?<mode>\w+) mode/, /Calibration Profile is not defined/],
    distinct: 'mode',
    title: ({ mode }) =>
      mode
        ? "The model's own quantize nodes are used, not the calibrator"
        : 'Calibration uses the first optimisation profile',
    cause:
      'Quantize nodes take precedence over a calibrator, and without a profile of its own calibration takes the first.',
    advice: [],
    example: '[W] [TRT] Calibration Profile is not defined. Calibrating with Profile 0',
  },
  {
    code: 'qdq-nonzero-zero-point',
    role: 'cause',
    stage: 'import',
    summary: 'The model is quantized asymmetrically',
    patterns: [/shiftIsAllZeros\(zeroPoint\)/],
    cause: 'On the GPU, TensorRT takes only zero points of 0.',
    advice: ['Quantize again with symmetric, signed INT8 for both activations and weights'],
    example: '[E] [TRT] Assertion failed: shiftIsAllZeros(zeroPoint): Non-zero zero point is not supported.',
  },
  {
    code: 'qdq-unsupported-input',
    role: 'cause',
    summary: 'A dequantize node has an input of a type that TensorRT does not take',
    patterns: [/(?:^|[ (])(?<layer>[^\s(]{1,500}): only activation types allowed as input to this layer/],
    cause: 'This has been seen where a bias was quantized to INT32.',
    advice: ['Leaving biases in floating point when you quantize will likely fix it'],
    example: '[E] [TRT] fc.bias_DequantizeLinear: only activation types allowed as input to this layer.',
  },
  {
    code: 'accuracy-mismatch',
    role: 'cause',
    summary: 'The outputs differ from the reference',
    patterns: [
      /^FAILED \| (?:Output: '(?<output>[^']*)' \| )?Difference exceeds tolerance \((?<tolerance>[^)]*)\)/,
      /Accuracy validation FAILED/,
    ],
    trailers: [/^FAILED \| Mismatched outputs/],
    title: ({ output, tolerance }) =>
      `${output ? `The output ${output} differs` : 'The outputs differ'} from the reference${tolerance ? ` by more than ${tolerance}` : ''}`,
    cause:
      'The engine ran, but its results are outside the tolerance. One of 1e-05 is likely tighter than FP16 can meet.',
    advice: [
      { text: 'Set `--atol` and `--rtol` to what your application needs', only: ['polygraphy'] },
      'If the difference is large, look for layers that overflow. Marking all outputs changes fusion and can hide the fault',
    ],
    example:
      "[I] RUNNING | Command: polygraphy run berry.onnx --trt --onnxrt\n[E] FAILED | Output: 'ripeness' | Difference exceeds tolerance (rel=0.001, abs=0.001)",
  },
];
