import { excerpt } from '../../../model/text';
import type { MessageRule } from '../../rule';

export const tritonRules: MessageRule[] = [
  {
    code: 'triton-config-shape-mismatch',
    role: 'cause',
    summary: "Triton's configuration disagrees with the model",
    patterns: [
      /tensor '(?<tensor>[^']+)': the model expects \d+ dimensions \(shape (?<model>\[[^\]]*\])\) but the model configuration specifies \d+ dimensions \([^[]{0,120}(?<config>\[[^\]]*\])/,
      /for the model to support batching the shape should have at least 1 dimension/,
    ],
    general: true,
    title: ({ tensor, model, config }) =>
      tensor
        ? `The model's ${tensor} has shape ${model}, but config.pbtxt says ${config}`
        : 'config.pbtxt asks for batching, but the first dimension is fixed',
    cause: 'With `max_batch_size` above 0, Triton adds a first dimension, which must be dynamic in the model.',
    advice: ['Set `max_batch_size: 0` and give the full dimensions, or rebuild with a dynamic batch'],
    example:
      "E0304 10:00:00.000001 1 model_state.cc:40] tensor 'image': the model expects 4 dimensions (shape [1,3,64,64]) but the model configuration specifies 3 dimensions (shape [3,64,64])",
  },
  {
    code: 'triton-load-failed',
    role: 'consequence',
    summary: 'Triton could not load a model',
    patterns: [
      /^failed to load '(?<engine>[^']+)' version \d+: (?<reason>[^\n]+)/,
      /^\| (?<engine>\S+) +\| \d+ +\| UNAVAILABLE: (?<reason>[^|]+)/,
    ],
    trailers: [/failed to load all models/],
    general: true,
    stage: 'load',
    title: ({ engine, reason = '' }) =>
      engine ? `Triton could not load ${engine}: ${excerpt(reason)}` : 'Triton could not load all of its models',
    cause: 'Each model loads on its own, so the others may be fine. By default the server exits if any fails.',
    advice: [
      "Compare the names, types and shapes in config.pbtxt with the engine's",
      'Start Triton with verbose logging',
    ],
    example:
      "I0304 10:00:00.000001 1 logging.cc:40] Loaded engine size: 3 MiB\nE0304 10:00:00.000002 1 model_lifecycle.cc:40] failed to load 'berry' version 1: Invalid argument: unexpected inference input 'x'",
  },
];
