import type { Advice, MessageRule } from '../../rule';

const giveShapes: Advice = {
  text: 'Give each dynamic input a range with `--minShapes`, `--optShapes` and `--maxShapes`, as `name:1x3x224x224`',
  only: ['trtexec'],
};

export const profileRules: MessageRule[] = [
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
];
