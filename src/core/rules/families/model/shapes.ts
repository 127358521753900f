import { foldConstants, tryNewerRelease } from '../../common-advice';
import type { Advice, MessageRule } from '../../rule';

const giveShapes: Advice = {
  text: 'Give each dynamic input a range with `--minShapes`, `--optShapes` and `--maxShapes`, as `name:1x3x224x224`',
  only: ['trtexec'],
};

export const shapeRules: MessageRule[] = [
  {
    code: 'no-optimization-profile',
    role: 'cause',
    stage: 'build',
    summary: 'The network has dynamic inputs but no optimisation profile',
    patterns: [/no optimization profile has been defined/],
    cause: 'An input has a dimension of -1, and the builder was given no range of sizes for it.',
    advice: [
      giveShapes,
      {
        text: 'Add a profile with min, opt and max shapes to the very config that you pass to the build',
        except: ['trtexec'],
      },
      'Or export the model with fixed shapes',
    ],
    example: '[E] [TRT] Network has dynamic or shape inputs, but no optimization profile has been defined.',
  },
  {
    code: 'profile-missing-input',
    role: 'cause',
    stage: 'build',
    summary: 'The optimisation profile does not cover an input',
    patterns: [
      /(?:^|[ (])(?<input>[^\s(]{1,300}): dynamic input is missing dimensions in profile/,
      /optimization profile is missing values for shape input/,
    ],
    title: ({ input }) => `The optimisation profile does not cover ${input ? `the input ${input}` : 'a shape input'}`,
    cause:
      'There is a profile, but not for this input. Often the name in the profile differs from the name in the model.',
    advice: [
      "Use the model's exact input names in the profile",
      { text: 'A shape tensor needs values, not dimensions: `profile.set_shape_input`', only: ['python'] },
    ],
    example: '[E] [TRT] mask: dynamic input is missing dimensions in profile 0.',
  },
  {
    code: 'profile-mismatch-network',
    role: 'cause',
    stage: 'build',
    summary: 'The optimisation profile contradicts the model',
    patterns: [
      /(?:^|[ (])(?<input>[^\s(]{1,300}): for dimension number (?<axis>\d+) in profile \d+ does not match network definition/,
      /(?:^|[ (])(?<input>[^\s(]{1,300}): number of dimensions is (?<rank>\d+) but profile \d+ has (?<given>\d+)/,
    ],
    title: ({ input, axis, rank, given }) =>
      axis
        ? `The profile gives dimension ${axis} of ${input} sizes that the model does not allow`
        : `${input} has ${rank} dimensions, but the profile gives it ${given}`,
    cause: 'A profile may vary only the dimensions that are dynamic in the model, and must have the same rank.',
    advice: ['Export that axis as dynamic, or give it the same size in min, opt and max'],
    example:
      '[E] [TRT] image: for dimension number 0 in profile 0 does not match network definition (got min=1, opt=2, max=4), expected min=opt=max=1).',
  },
  {
    code: 'profile-order-invalid',
    role: 'cause',
    summary: "A profile's min, opt and max shapes are out of order",
    patterns: [/must satisfy MIN<=OPT<=MAX/],
    trailers: [/Profile is not valid, please provide profile data/],
    cause: 'In every dimension, min must be at most opt, and opt at most max.',
    advice: ['Compare the three shapes of each input, dimension by dimension'],
    example: '[E] [TRT] Specified optimization profiles must satisfy MIN<=OPT<=MAX.',
  },
  {
    code: 'shapes-auto-overridden',
    role: 'advice',
    summary: 'trtexec chose a shape for a dynamic input',
    patterns: [
      /Dynamic dimensions required for input: (?<input>.{1,300}?), but no shapes were provided\. Automatically overriding shape to: (?<shape>\S+)/,
      /Shape missing for input with dynamic shape: (?<input>.{1,300}?)Automatically setting shape to: (?<shape>\S+)/,
    ],
    distinct: 'input',
    title: ({ input, shape }) => `No shape was given for ${input}, so trtexec used ${shape}`,
    cause: 'trtexec sets every dynamic dimension to 1 unless told otherwise, which may be far from what you will run.',
    advice: [giveShapes, { text: 'Choose the shape to time with `--shapes`', only: ['trtexec'] }],
    example:
      '[W] [TRT] Dynamic dimensions required for input: image, but no shapes were provided. Automatically overriding shape to: 1x3x1x1',
  },
  {
    code: 'static-model-with-shapes',
    role: 'cause',
    summary: 'Shapes were given for a model that has no dynamic input',
    patterns: [/Static model does not take explicit shapes/],
    cause: "All of the model's dimensions are fixed, so there is nothing for the shapes to set.",
    advice: [
      { text: "Use the model's own shapes", drop: ['--minShapes', '--optShapes', '--maxShapes', '--shapes'] },
      'Or export the model with dynamic axes',
    ],
    example:
      '[E] [TRT] Static model does not take explicit shapes since the shape of inference tensors will be determined by the model itself',
  },
  {
    code: 'input-name-not-found',
    role: 'cause',
    summary: 'An option names an input that the model does not have',
    patterns: [/Cannot find input tensor with name "(?<input>[^"]*)"/],
    title: ({ input }) => `The model has no input named ${input}`,
    cause: "The names given with shapes and input files must be the model's own.",
    advice: ['List the real names with `polygraphy inspect model`, and use those'],
    example:
      '[E] [TRT] Cannot find input tensor with name "img" in the network inputs! Please make sure the input tensor names are correct.',
  },
  {
    code: 'reshape-volume-mismatch',
    role: 'cause',
    summary: 'A reshape would change the number of elements',
    patterns: [
      /IShuffleLayer (?<layer>.{1,500}?): reshap.{0,500}?would change volume (?<from>\d+) to (?<to>\d+)/,
      /IShuffleLayer (?<layer>.{1,500}?): reshap/,
      /reshape (?:would change|changes) volume|reshape wildcard -1 has no integer solution|RESHAPE_ZERO_IS_PLACEHOLDER|Shape Error in \S*executeReshape/,
    ],
    evidence: ['shapes-auto-overridden'],
    title: ({ from, to }) =>
      from ? `A reshape would turn ${from} elements into ${to}` : 'A reshape does not fit its input',
    cause:
      'At this input shape the reshape has the wrong number of elements. A size was likely frozen when the model was exported.',
    advice: [
      'Make the reshape use the sizes of its input, and export again',
      'Or build for the shape that the model was exported with',
    ],
    example:
      '[E] [TRT] IShuffleLayer flatten: reshaping failed for tensor: pooled reshape would change volume 512 to 128',
  },
  {
    code: 'broadcast-mismatch',
    role: 'cause',
    summary: 'The operands of an elementwise layer have incompatible shapes',
    patterns: [
      /IElementWiseLayer (?<layer>.{1,500}?): broadcast dimensions must be conformable/,
      /(?:^|[ (])(?<layer>[^\s(]{1,500}): (?:dimensions not compatible for elementwise|elementwise inputs must have same dimensions)/,
      /broadcast dimensions must be conformable|elementwise inputs must have same dimensions|dimensions not compatible for elementwise/,
    ],
    evidence: ['shapes-auto-overridden'],
    cause: 'The two operands differ in a dimension where neither is 1. Why they do depends on the model.',
    advice: [
      'Run the ONNX model in ONNX Runtime at the same input shape, to tell a faulty model from a TensorRT limit',
    ],
    example: '[E] [TRT] IElementWiseLayer /neck/Add: broadcast dimensions must be conformable',
  },
  {
    code: 'shape-tensor-rank',
    role: 'cause',
    stage: 'build',
    summary: 'A shape tensor is reshaped to more than one dimension',
    patterns: [/applied to shape tensor must have 0 or 1 reshape dimensions/],
    cause: 'TensorRT 6 to 8.2 refuse this in shape computations. No fix is confirmed; those below are likely to help.',
    advice: [foldConstants, tryNewerRelease],
    example:
      '[E] [TRT] Reshape_3: IShuffleLayer applied to shape tensor must have 0 or 1 reshape dimensions: dimensions were [-1,2]',
  },
  {
    code: 'tensor-volume-limit',
    role: 'cause',
    summary: 'A tensor has too many elements',
    patterns: [
      /tensor volume exceeds \S+ dimensions are (?<shape>\[[^\]]*\])/,
      /tensor volume exceeds|exceeds the maximum element count of/,
    ],
    title: ({ shape }) => `A tensor${shape ? ` of shape ${shape}` : ''} has 2^31 elements or more`,
    cause:
      'TensorRT limits the size of one tensor. Version 10 lifts that for some operators, but not for convolutions.',
    advice: ['Lower the largest batch size, resolution or token count'],
    example: '[E] [TRT] scores: tensor volume exceeds 2147483647, dimensions are [64,8192,8192]',
  },
  {
    code: 'unused-input',
    role: 'noise',
    summary: 'No output depends on an input',
    patterns: [/Unused Input: (?<input>\S+)/, /Input Tensor (?<input>\S+) is unused or used only at compile-time/],
    distinct: 'input',
    title: ({ input }) => `No output depends on the input ${input}`,
    cause:
      'The input stays in the engine but is never read. TensorRT-LLM builds do this with `position_ids` as a rule.',
    advice: [],
    example: '[W] [TRT] Unused Input: lengths',
  },
];
