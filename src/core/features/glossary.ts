import { formatName, parseFormat } from '../derived/formats';
import type { Mention } from './mentions';

interface Term {
  pattern: RegExp;
  /** Markdown. Only digits and fixed words of the match may go into it. */
  explain: string | ((match: RegExpExecArray) => string);
}

/** TensorRT 7 prints it in decimal, and 10 in hex. */
const NOTHING_WORKED = ['0xd15ea5edd15ea5ed', '-3360065831133338131'];

function explainFormat([text]: RegExpExecArray): string {
  const { width = 1, order, rank = 0 } = parseFormat(text).inputs[0] ?? {};
  const channels = rank > 2 && order ? `Channels come ${order} (${order === 'last' ? 'NHWC' : 'NCHW'})` : '';
  const layout = [channels, width > 1 && `${channels ? 'packed' : 'Channels are packed'} in vectors of ${width}`]
    .filter(Boolean)
    .join(', ');
  return `**Tensor format**: ${formatName(text) ?? ''}. The numbers are strides, the steps in memory along each dimension, and not the shape.${layout && ` ${layout}.`}`;
}

const TYPES = 'Float|Half|BFloat16|Int8|Int32|Int64|UInt8|Bool|FP8';

const TERMS: Term[] = [
  {
    pattern: /(?<=[Tt]actic(?:Value)?[:=]? ?)(?:0x[\da-f]{1,16}|-?\d{1,20})\b/g,
    explain: ([id]) =>
      NOTHING_WORKED.includes(id)
        ? '**No tactic worked.** This id is the placeholder that a runner prints when it could time nothing.'
        : '**Tactic**: one way to run a layer, usually one kernel with its settings. The builder times many and keeps the fastest. An id has a meaning only for its runner, and may change between versions.',
  },
  { pattern: new RegExp(String.raw`(?<!\[)\b(${TYPES})\(([\d,:]{1,100})\)`, 'g'), explain: explainFormat },
  {
    pattern: new RegExp(String.raw`\b(?:${TYPES})(?:\[[-\d,:]{1,100}\]|\([-\d,:]{1,100}\)(?=\]))`, 'g'),
    explain: '**Type and shape.** A negative size is dynamic, and `32:8` means 32 channels packed in vectors of 8.',
  },
  {
    pattern: /\bThroughput\b/gi,
    explain:
      '**Throughput**: inferences per second over the whole benchmark. Far below 1000 / GPU time in ms, the host or the copies are the limit.',
  },
  {
    pattern: /End-to-End Host Latency/g,
    explain:
      '**End-to-end latency**: from asking for the input copy to having the output, including the wait behind earlier inferences.',
  },
  { pattern: /H2D Latency/g, explain: '**H2D**: the time to copy the inputs from the host to the GPU.' },
  { pattern: /D2H Latency/g, explain: '**D2H**: the time to copy the outputs from the GPU to the host.' },
  {
    pattern: /GPU (?:Compute(?: Time)?|latency)/g,
    explain: "**GPU compute time**: how long the GPU ran the network's kernels, without copies.",
  },
  {
    pattern: /\b(?:Host )?[Ll]atency\b/g,
    explain: '**Latency**: one inference from input to output, which is the copy in, the GPU time and the copy out.',
  },
  {
    pattern: /\b[Ee]nqueue(?: Time)?\b/g,
    explain:
      '**Enqueue time**: how long the CPU spent launching one inference. Near the GPU time, launching may be the limit.',
  },
  {
    pattern: /percentile(?:\([\d.]{1,6}%\))?/g,
    explain: '**Percentile**: this share of the inferences took no longer.',
  },
  { pattern: /Host Walltime/g, explain: '**Walltime**: the length of the benchmark by the clock, after warm-up.' },
  {
    pattern: /Activation Memory/g,
    explain:
      '**Activation memory**: what an execution context needs for the tensors between layers. Where it is printed twice, the second figure is the true one.',
  },
  {
    pattern: /Scratch Memory/g,
    explain: '**Scratch memory**: working space that a kernel needs while it runs. The workspace limit caps it.',
  },
  {
    pattern: /\b(?:Myelin|MYELIN)\b|_myl\w*/g,
    explain:
      "**Myelin**: TensorRT's graph compiler. It takes a whole region of the network and generates fused kernels for it.",
  },
  {
    pattern: /\b[Ff]oreignNode\b/g,
    explain:
      '**ForeignNode**: a region of the network handed whole to Myelin or the DLA, named by its first and last node.',
  },
  {
    pattern: /\bPWN\b|\bPointWise\w*/g,
    explain: '**PWN**, pointwise node: elementwise operations fused into one generated kernel.',
  },
  {
    pattern: /\bCask\w*/g,
    explain:
      "**Cask**: NVIDIA's library of precompiled kernels inside TensorRT, for convolutions, matrix products and pooling.",
  },
  {
    pattern: /Optimizer Reformat/g,
    explain:
      '**Optimizer Reformat**: not a layer. The builder measures what a conversion would cost, to decide whether a faster format is worth it.',
  },
  {
    pattern: /\bReformat\w*/g,
    explain: '**Reformat**: a copy that changes the type or layout of a tensor between layers that disagree.',
  },
  { pattern: /\bNoOp\b/g, explain: '**NoOp**: a layer that only reinterprets its input, and launches no kernel.' },
  {
    pattern: /\b[Tt]rainStation\d*|TRAIN_STATION/g,
    explain: '**TrainStation**: a point where the engine manages memory around shapes that are known only at run time.',
  },
  {
    pattern: /Timing Runner/g,
    explain:
      '**Runner**: a family of kernels, named in the brackets at the end. Each offers its tactics for the layer in the current format.',
  },
  {
    pattern: /Chose Runner Type/g,
    explain:
      '**Chose**: the best runner for this one format. The engine may use another format: only the engine table has the final choice.',
  },
  {
    pattern: /Autotuning format combination/g,
    explain: '**Format combination**: the types and layouts of inputs and outputs for which the layer is timed next.',
  },
  {
    pattern: /\bDLA\b/g,
    explain:
      '**DLA**: the Deep Learning Accelerator on Jetson and DRIVE boards, which is separate from the GPU and supports fewer layers.',
  },
];

const REACH = 160;

/** Plain words for the jargon at an offset. */
export function termAt(text: string, offset: number): (Mention & { markdown: string }) | undefined {
  const from = Math.max(0, offset - REACH);
  const window = text.slice(from, offset + REACH);
  for (const { pattern, explain } of TERMS) {
    for (const match of window.matchAll(pattern)) {
      const [start, end] = [from + match.index, from + match.index + match[0].length];
      if (start <= offset && offset < end)
        return { start, end, markdown: typeof explain === 'string' ? explain : explain(match) };
    }
  }
  return undefined;
}
