import { excerpt } from '../../../model/text';
import type { MessageRule } from '../../rule';
import { byWording } from './evidence';
import { loadFailure, raised, tritonError } from './examples';

const refused = (message: string) => raised(`tritonclient.utils.InferenceServerException: [400] ${message}`);

const rebuildForTriton = [
  "Rebuild the engine on this GPU with the server's own TensorRT version, as in the TensorRT container of the same release",
  "If it uses plugins, load their library with the backend's `plugins` setting or LD_PRELOAD",
];

/** The model repository, requests, and the server's own verdicts. */
export const tritonRules: MessageRule[] = [
  {
    code: 'triton-repository-layout',
    role: 'cause',
    general: true,
    summary: "Triton cannot find a file in the model's folder",
    splitFrom: 'triton-load-failed',
    patterns: [
      /(?<what>unable to find (?:PLAN model )?'(?!libtriton_)[^']{1,400}' for (?:model instance )?|at least one version must be available under the version policy)/,
      /(?<what>failed to (?:open text file for read \S{0,400}config\.pbtxt|stat file \S{1,400})|Could not determine backend for model '[^']{1,200}'|unexpected directory name '[^']{1,200}')/,
    ],
    title: ({ what = '' }) =>
      `The model repository is not as Triton expects: ${excerpt(what.replace(/ for (?:model instance )?$/, ''), 160)}`,
    cause:
      'Triton looks for `REPOSITORY/NAME/1/model.plan`, with config.pbtxt beside the numbered folder and NAME as its `name`.',
    advice: [
      'Lay the files out that way, or name the engine in `default_model_filename`',
      'Point the server at the folder above the models, as the container sees it',
    ],
    refine: byWording([
      /read \S+config\.pbtxt/,
      {
        cause:
          'That folder has no config.pbtxt that can be read. Triton takes every folder in the repository for a model.',
        advice: [
          'Write the file, or let Triton make it from the engine, with `strict-model-config=false` before release 22.07',
          'Point the server at the folder above the models, and keep other folders out of it',
        ],
      },
    ]),
    example: loadFailure("unable to find '/models/berry/1/model.plan' for model instance 'berry_0'"),
    moreExamples: [
      tritonError('Poll failed for model directory: failed to open text file for read /models/berry/config.pbtxt'),
    ],
  },
  {
    code: 'triton-config-invalid',
    role: 'cause',
    general: true,
    summary: 'Triton cannot use config.pbtxt',
    splitFrom: 'triton-load-failed',
    patterns: [
      /Error parsing text-format \S{1,80}ModelConfig: (?<what>[^\n]+)/,
      /(?<what>failed to read text proto from \S{1,400}|unexpected platform type '?\w{0,40}'? for|must specify 'platform' or 'backend')/,
    ],
    title: ({ what = '' }) => `Triton cannot use config.pbtxt: ${excerpt(what, 160)}`,
    cause: 'It has a syntax error, a field that this release does not know, or a value left unfilled.',
    advice: [
      'Correct the line and column that the parser names',
      'For an engine, write `platform: "tensorrt_plan"` or `backend: "tensorrt"`',
    ],
    example: tritonError('Error parsing text-format inference.ModelConfig: 4:9: Expected integer, got: many'),
    moreExamples: [tritonError('failed to read text proto from /models/berry/config.pbtxt')],
  },
  {
    code: 'triton-backend-missing',
    role: 'cause',
    general: true,
    summary: 'Triton has no backend of that name',
    splitFrom: 'triton-load-failed',
    patterns: [/unable to find (?:'libtriton_(?<library>\w+)\.so'|backend library for backend '(?<name>\w+)')/],
    title: ({ library, name }) => `Triton has no backend named ${library ?? name}`,
    cause: 'This image or build of Triton does not include it, or `backend` in config.pbtxt is misspelt.',
    advice: ['Use an image that has it: the plain `py3` one for TensorRT, the `trtllm` one for TensorRT-LLM'],
    refine: ({ library, name }) =>
      (library ?? name) === 'tensorrt_plan'
        ? {
            cause: '`tensorrt_plan` is the name of a platform, not of a backend.',
            advice: ['Write `platform: "tensorrt_plan"` or `backend: "tensorrt"`'],
          }
        : undefined,
    example: loadFailure("unable to find 'libtriton_tensorrt.so' for model 'berry'"),
  },
  {
    code: 'triton-no-gpu',
    role: 'cause',
    general: true,
    summary: 'Triton has no GPU for the model',
    splitFrom: 'triton-load-failed',
    patterns: [
      /has kind KIND_GPU but no GPUs are available|specifies invalid or unsupported gpu id|TensorRT (?:backend )?(?:supports only|only supports) GPU/,
    ],
    cause: 'An engine runs only on a GPU, and the server sees none that `instance_group` allows.',
    advice: [
      'Give the container the GPU, and check `nvidia-smi` inside it',
      'Use `KIND_GPU`, with GPU numbers as the container sees them',
    ],
    example: tritonError('instance group berry_0 of model berry has kind KIND_GPU but no GPUs are available'),
  },
  {
    code: 'triton-request-mismatch',
    role: 'cause',
    recoverable: true,
    general: true,
    summary: 'Triton refused a request that does not fit the model',
    splitFrom: 'python-exception',
    patterns: [
      /(?<what>request specifies invalid shape for input '[^\n]+|^Error details: model expected the shape of dimension [^\n]+)/,
      /(?<what>(?:unexpected shape for input '|inference request batch-size must be <= |inference input (?:'[^']{1,200}' )?data-type is '|input byte size mismatch for input ')[^\n]+)/,
      /(?<what>expected \d+ inputs but got \d+ inputs for model|unexpected total byte size \d+ for input '[^\n]+)/,
    ],
    title: ({ what = '' }) => `Triton refused a request: ${excerpt(what.replace(/ for \S+\. Error details/, ''), 200)}`,
    cause:
      "The request's inputs differ from the model's configuration in number, type or size. The server goes on running.",
    advice: ['Compare the request with what the server gives at `/v2/models/NAME/config`'],
    refine: byWording(
      [
        /shape of dimension 0 /,
        {
          cause:
            "The batch is outside the engine's optimisation profile. With dynamic batching, Triton joins requests up to `max_batch_size`.",
          advice: [
            'Rebuild the engine with a profile from 1 to `max_batch_size`',
            "Or lower `max_batch_size` to the engine's",
          ],
        },
      ],
      [
        /specifies invalid shape|expected the shape of dimension/,
        {
          cause: "The shape is allowed by config.pbtxt, but is outside the engine's optimisation profile.",
          advice: ['Resize or pad the input into that range', 'Or rebuild the engine with a wider profile'],
        },
      ],
      [
        /batch-size must be/,
        {
          cause:
            "The request's first dimension is above `max_batch_size`. If it is no batch, the batch dimension is missing.",
          advice: [
            'Send smaller batches, with the batch dimension first',
            "Or raise `max_batch_size`, within the engine's profile",
          ],
        },
      ],
      [
        /unexpected shape for input/,
        {
          cause:
            "The request's shape is not the configured one. With `max_batch_size` above 0 it needs a batch dimension before `dims`.",
          advice: ['Send the shape that the message expects'],
        },
      ],
    ),
    example: refused(
      "request specifies invalid shape for input 'image' for berry_0. Error details: model expected the shape of dimension 2 to be between 32 and 64 but received 96",
    ),
    moreExamples: [
      refused("inference request batch-size must be <= 4 for 'berry'"),
      refused("expected 2 inputs but got 1 inputs for model 'berry'"),
    ],
  },
  {
    code: 'triton-model-unavailable',
    role: 'suspect',
    general: true,
    summary: 'The server has no ready model of that name',
    splitFrom: 'python-exception',
    patterns: [/Request for unknown model: '(?<name>[^']+)'/],
    title: ({ name }) => `Triton has no ready model named ${name}`,
    cause: 'The name or version is wrong, or the model failed to load or has not been loaded.',
    advice: [
      'Look for the model in the table that the server prints at its start, and read the reason if it is not READY',
    ],
    example: refused("Request for unknown model: 'berry' is not found"),
  },
  {
    code: 'triton-engine-not-loaded',
    role: 'consequence',
    stage: 'load',
    summary: 'Triton could not deserialize the engine',
    splitFrom: 'triton-load-failed',
    patterns: [/unable to create TensorRT engine|unable to load plan file to auto complete config/],
    cause:
      "Most likely it was built with another TensorRT version than the server has or for another GPU, or needs a plugin. TensorRT's own error, earlier in the server's log, says which.",
    advice: rebuildForTriton,
    example: loadFailure('unable to create TensorRT engine'),
  },
  {
    code: 'triton-load-failed',
    isVague: true,
    role: 'consequence',
    summary: 'Triton could not load a model',
    patterns: [
      /^failed to load '(?<engine>[^']+)' version \d+: (?<reason>[^\n]+)/,
      /^\| (?<engine>\S+) +\| \d+ +\| UNAVAILABLE: (?<reason>[^|]+)/,
      /^UNAVAILABLE: (?<reason>(?:Internal|Invalid argument|Not found|Unavailable|Unsupported): [^|\n]+)/,
    ],
    trailers: [/failed to load all models/],
    general: true,
    stage: 'load',
    title: ({ engine, reason = '' }) =>
      reason
        ? `Triton could not load ${engine ?? 'a model'}: ${excerpt(reason)}`
        : 'Triton could not load all of its models',
    cause: 'Each model loads on its own, so the others may be fine. By default the server exits if any fails.',
    advice: [
      'Read the first error that names the model, above its row in the table',
      'Start Triton with verbose logging',
    ],
    refine: byWording(
      [
        /[Dd]eserializ/,
        {
          cause: 'The engine did not load, likely because the server has another TensorRT version than built it.',
          advice: rebuildForTriton,
        },
      ],
      [
        /\b[A-Z]\w{1,40}Error: /,
        {
          cause:
            "The model's own model.py raised this while it started. Likely a parameter in config.pbtxt, such as a tokenizer's folder, or a package is not what it expects.",
          advice: [
            'Read the line of model.py that the message names, and check the parameters and paths that it uses, as the container sees them',
          ],
        },
      ],
      [
        /unable to create TensorRT runtime/,
        {
          cause: 'TensorRT could not start CUDA. Likely the driver is older than this release of Triton needs.',
          advice: ["Compare `nvidia-smi` inside the container with the driver that this release's notes name"],
        },
      ],
      [
        /unable to create TensorRT context/,
        {
          cause: 'The engine loaded, but likely there is too little GPU memory for an instance of it.',
          advice: ['Lower `count` in `instance_group`, or load fewer models', 'Rebuild with a smaller largest shape'],
        },
      ],
    ),
    example: loadFailure('the berries are not ripe'),
    moreExamples: [
      `${tritonError('stopping')}\nUNAVAILABLE: Internal: the berries are not ripe`,
      `${tritonError('stopping')}\n| berry | 1 | UNAVAILABLE: Internal: the berries are not ripe |\nerror: creating server: Internal - failed to load all models`,
    ],
  },
];
