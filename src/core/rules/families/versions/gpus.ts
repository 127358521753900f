import type { MessageRule } from '../../rule';

export const gpuRules: MessageRule[] = [
  {
    code: 'unsupported-sm',
    role: 'cause',
    summary: 'This TensorRT does not support this GPU',
    patterns: [/Unsupported SM: (?<sm>0x[\da-f]+)/, /Target GPU SM (?<sm>\d+) is not supported/, /Unsupported SM/],
    title: ({ sm }) => `This TensorRT does not support this GPU${sm ? ` (SM ${sm})` : ''}`,
    cause:
      'The GPU is too new or too old for this release. Ada needs 8.5 or later, version 10 dropped Pascal, and 10.5 dropped Volta.',
    advice: ['Install a TensorRT release whose support matrix lists this GPU'],
    example: '[E] [TRT] Error Code 1: Internal Error (Unsupported SM: 0x601)',
  },
];
