import { displayName } from '../../../derived/layer-names';
import type { MessageRule } from '../../rule';
import { coded } from '../model/wording';

/** What the builder was told to do, and cannot. */
export const settingRules: MessageRule[] = [
  {
    code: 'builder-flags-conflict',
    // The flag is ignored and the build goes on.
    role: 'suspect',
    summary: 'Two builder flags exclude each other',
    patterns: [/\bk(?<second>[A-Z_\d]{3,50}) cannot be set if k(?<first>[A-Z_\d]{3,50}) is set/],
    title: ({ first, second }) => `The builder flag ${second} cannot be set beside ${first}`,
    cause: 'The first flag was already set, by the program or by another option, so the second is refused.',
    advice: ['Set only one of the two'],
    example: coded(3, 'kPREFER_PRECISION_CONSTRAINTS cannot be set if kOBEY_PRECISION_CONSTRAINTS is set.'),
  },
  {
    code: 'precision-constraint-unmet',
    role: 'cause',
    stage: 'build',
    splitFrom: 'precision-constraint-ignored',
    summary: 'No kernel has the precision that was forced on a layer',
    // As a warning, without an error code, it says that the precision was ignored.
    patterns: [
      /(?:Error Code \d{1,2}|Error\[\d{1,2}\]): [^\n]{0,200}?No implementation of layer (?<layer>.{1,500}?) obeys the requested constraints/,
    ],
    title: ({ layer = '' }) => `No kernel for ${displayName(layer)} has the precision that was forced on it`,
    cause: 'The builder was told to obey the precisions set on layers, and this layer does not exist in that one.',
    advice: [
      {
        text: 'Let the builder fall back',
        flags: ['--precisionConstraints=prefer'],
        python: 'config.set_flag(trt.BuilderFlag.PREFER_PRECISION_CONSTRAINTS)',
      },
      'Or set no precision and no output type on this layer',
    ],
    example: coded(4, 'No implementation of layer head obeys the requested constraints.'),
  },
  {
    code: 'safety-scope',
    role: 'cause',
    stage: 'build',
    summary: 'A layer is outside what a safety build allows',
    patterns: [/safety scope validation/],
    cause:
      'A safe or restricted build takes only some layers, fixed shapes, and plugins that implement `IPluginV2IOExt`.',
    advice: [
      { text: 'Make an ordinary build, if you need no safety engine', drop: ['--restricted', '--safe'] },
      'Otherwise replace the layer with one that the safety runtime has',
    ],
    example: coded(4, 'Layer vote failed safety scope validation'),
  },
  {
    code: 'calibration-cache-mismatch',
    role: 'cause',
    stage: 'build',
    summary: 'The calibration cache was written by another kind of calibrator',
    patterns: [/Calibration table does not match calibrator algorithm type/],
    cause:
      "The cache's first line names its algorithm, and this calibrator has another. trtexec's is EntropyCalibration2.",
    advice: ['Use the kind of calibrator that wrote the cache, or delete the cache and calibrate again'],
    example: '[E] [TRT] Calibration table does not match calibrator algorithm type.',
  },
  {
    code: 'builder-setting-unknown',
    role: 'suspect',
    summary: 'The builder was given a setting that it does not know',
    patterns: [/EnumMax<(?<kind>BuilderFlag|DeviceType|MemoryPoolType|PreviewFeature)>/],
    title: ({ kind }) => `The loaded TensorRT does not know this ${kind}`,
    cause: 'Likely the Python bindings or the headers are of another release than the nvinfer library that was loaded.',
    advice: [
      'Keep one TensorRT release on the library path, and install the bindings, or compile the program, for that one',
    ],
    example: coded(
      3,
      'Parameter check failed, condition: int(flag) < EnumMax<BuilderFlag>(). ',
      'IBuilderConfig::setFlag:',
    ),
  },
];
