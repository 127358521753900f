import { excerpt } from '../../../model/text';
import type { Advice, MessageRule } from '../../rule';

const whenFlag = (pattern: RegExp, text: string): Advice => ({ text, when: (_, { flag }) => pattern.test(flag ?? '') });

export const usageRules: MessageRule[] = [
  {
    code: 'api-removed',
    role: 'cause',
    summary: 'The script uses an API that this TensorRT does not have',
    patterns: [/'tensorrt\w*\.(?:tensorrt\.)?(?<owner>\w+)'(?: object)? has no attribute '(?<name>\w+)'/],
    title: ({ owner, name }) => `${owner}.${name} does not exist in this version of TensorRT`,
    cause: 'The script was likely written for another version.',
    advice: [
      {
        text: 'Use `config.set_memory_pool_limit(trt.MemoryPoolType.WORKSPACE, size)`',
        when: (_, { name }) => name === 'max_workspace_size',
      },
      {
        text: 'Use `builder.build_serialized_network(network, config)`',
        when: (_, { name }) => /^build_(?:cuda_)?engine$/.test(name ?? ''),
      },
      {
        text: 'Use the calls that go by tensor name: `num_io_tensors`, `get_tensor_name`, `execute_async_v3`',
        when: (_, { name }) => /binding|^execute_async(?:_v2)?$/.test(name ?? ''),
      },
      {
        text: 'Upgrade to TensorRT 8.5 or later, which has this',
        when: (_, { name }) =>
          /^(?:execute_async_v3|num_io_tensors|[gs]et_tensor_\w+|set_input_shape|set_memory_pool_limit)$/.test(
            name ?? '',
          ),
      },
      {
        text: "Convert the model's precision before the build: TensorRT 11 has no precision flags",
        when: (_, { owner }) => owner === 'BuilderFlag',
      },
      "Port the script with NVIDIA's migration guide, or install the version that it was written for",
    ],
    example: "AttributeError: 'tensorrt.tensorrt.ICudaEngine' object has no attribute 'num_bindings'",
  },
  {
    code: 'trtexec-unknown-option',
    role: 'cause',
    summary: 'trtexec does not know an option',
    patterns: [/^Unknown option: (?<flag>-[^\s=]+)/, /^Model missing or format not recognized/],
    general: true,
    distinct: 'flag',
    title: ({ flag }) => (flag ? `This trtexec has no option ${flag}` : 'trtexec was given no model that it can read'),
    cause: 'The option is misspelt, or belongs to another version.',
    advice: [
      whenFlag(/^--workspace$/, 'Write `--memPoolSize=workspace:N`, in MiB'),
      whenFlag(/^--buildOnly$/, 'Write `--skipInference`'),
      whenFlag(
        /^--(?:fp16|int8|bf16|fp8|int4|best|calib)$/,
        "Convert the model's precision first, for instance with ModelOpt",
      ),
      { text: 'Check the options with `trtexec --help`', only: ['trtexec'] },
    ],
    example:
      '&&&& RUNNING TensorRT.trtexec [TensorRT v100300] # trtexec --onnx=berry.onnx --buildOnly\n[E] Unknown option: --buildOnly',
  },
  {
    code: 'trtexec-deprecated-flag',
    role: 'noise',
    summary: 'A trtexec option is deprecated',
    patterns: [/^(?<flag>--[\w=]+) (?:(?:flag )?has been|is) deprecated/],
    trailers: [/^Explicit batch dim is automatically enabled/],
    general: true,
    distinct: 'flag',
    title: (_, { text }) => excerpt(text),
    cause: 'It is accepted for now, and will likely be gone in the next major version.',
    advice: [],
    example: '[W] [TRT] --buildOnly flag has been deprecated by --skipInference flag.',
  },
];
