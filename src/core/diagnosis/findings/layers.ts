import type { Explanation } from '../../rules/rule';
import type { Layer, Tensor } from '../../model/layer';
import { isConvolution, isQuantizer, isReformat, precisionOf, typeOf } from '../../derived/layer-facts';
import { displayName } from '../../derived/layer-names';
import { engineLayers } from '../../derived/engine-facts';
import { plural } from '../../model/units';
import type { Finding } from './finding';

const MOST_RELATED = 20;
/** How kernels that use Tensor Cores are named. */
const TENSOR_CORE_KERNEL =
  /[hi](?:884|1688|8816|16816|16832)|[hi]mma|tensor\d*x\d|tensorop|xmma(?!.*_ffma)|cutlass|gmma/;

/** A check on detailed layer information, which reports all the layers that it holds for as one problem. */
function layerCheck(
  explanation: Omit<Explanation, 'example'>,
  example: string,
  holds: (layer: Layer) => boolean,
): Finding {
  return {
    ...explanation,
    example: `[I] [TRT] Layers:\n${example}`,
    find({ engine }) {
      const layers = engineLayers(engine)
        .filter((layer) => layer.compiled?.detailed && holds(layer))
        .sort((a, b) => (b.profile?.averageMs ?? 0) - (a.profile?.averageMs ?? 0));
      const [first, ...others] = layers.slice(0, MOST_RELATED).map((layer) => ({
        span: layer.compiled?.span ?? layer.profile?.span ?? layer.span,
        message: displayName(layer.name),
      }));
      if (!first) return undefined;
      return {
        severity: 'information',
        message: `${explanation.summary}: ${others.length > 0 ? plural(layers.length, 'layer') : first.message}`,
        span: first.span,
        layer: others.length > 0 ? undefined : layers[0]?.name,
        count: layers.length,
        statesCount: true,
        related: others,
      };
    },
  };
}

function row(
  name: string,
  type: string,
  input: string,
  output: string,
  channels = 32,
  kernel = 'sm80_xmma_tensor16x8x16',
): string {
  const tensor = (format: string) => `[ { Name: t, Dimensions: [1,${channels},8,8], Format/Datatype: ${format} }]`;
  return `Name: ${name}, LayerType: ${type}, Inputs: ${tensor(input)}, Outputs: ${tensor(output)}, TacticName: ${kernel}`;
}

const outputPrecision = (layer: Layer) => layer.compiled?.outputs[0]?.precision;
const changesType = (layer: Layer) =>
  !!precisionOf(layer) && !!outputPrecision(layer) && precisionOf(layer) !== outputPrecision(layer);
const isLowPrecision = (layer: Layer) => ['FP16', 'BF16', 'INT8', 'FP8'].includes(precisionOf(layer) ?? '');

function isMisaligned(tensor: Tensor | undefined, multiple: number): boolean {
  const channels = Number(tensor?.shape?.split(',')[1]);
  return channels > 0 && channels % multiple !== 0;
}

/** The checks of NVIDIA's Engine Explorer. */
export const layerFindings: Finding[] = [
  layerCheck(
    {
      code: 'conv-no-tensor-cores',
      summary: 'Low-precision convolution that likely does not use Tensor Cores',
      cause:
        "The kernel's name shows no Tensor Core instruction. That is usual for depthwise convolutions and for the first layer.",
      advice: ['If the layer is slow, make its channel counts multiples of 8 (16 for INT8)'],
    },
    row('conv', 'CaskConvolution', 'Half', 'Half', 32, 'sm50_direct_conv'),
    (layer) =>
      isConvolution(layer) && isLowPrecision(layer) && !!layer.kernel && !TENSOR_CORE_KERNEL.test(layer.kernel),
  ),
  layerCheck(
    {
      code: 'int8-conv-float-output',
      summary: 'INT8 convolution with floating-point output',
      cause:
        'It writes two to four times as many bytes as an INT8 output would. That is expected where the network ends.',
      advice: ['Put a quantize node after it if the next layer can take INT8'],
    },
    row('conv', 'CaskConvolution', 'Int8', 'Float'),
    (layer) =>
      isConvolution(layer) &&
      precisionOf(layer) === 'INT8' &&
      /^(?:FP|BF)(?:16|32)$/.test(outputPrecision(layer) ?? ''),
  ),
  layerCheck(
    {
      code: 'conv-channels-misaligned',
      summary: 'Convolution whose channel count is no multiple of 8 (16 for INT8)',
      cause:
        'Tensor Core kernels pad the channels, and the padding is wasted work. An input of three colours cannot avoid it.',
      advice: ['Round the channel counts up in the model'],
    },
    row('conv', 'CaskConvolution', 'Half', 'Half', 30),
    (layer) =>
      isConvolution(layer) &&
      isLowPrecision(layer) &&
      [layer.compiled?.inputs[0], layer.compiled?.outputs[0]].some((tensor) =>
        isMisaligned(tensor, precisionOf(layer) === 'INT8' ? 16 : 8),
      ),
  ),
  layerCheck(
    {
      code: 'reformat-changes-type',
      summary: 'Reformat that changes the type',
      cause:
        "The layers on its two sides use different precisions. At the network's inputs and outputs that is expected.",
      advice: ['Keep neighbouring layers in one precision'],
    },
    row('Reformatting CopyNode for Input Tensor 0 to conv', 'Reformat', 'Float', 'Half'),
    (layer) => isReformat(layer) && changesType(layer),
  ),
  layerCheck(
    {
      code: 'slice-changes-type',
      summary: 'Slice that changes the type',
      cause: 'The slice also converts its data, so it has to copy it.',
      advice: ['Give the layers before and after the slice the same precision'],
    },
    row('crop', 'Slice', 'Int8', 'Float'),
    (layer) => /slice/i.test(typeOf(layer) ?? '') && changesType(layer),
  ),
  layerCheck(
    {
      code: 'qdq-unfused',
      summary: 'Quantize or dequantize layer that was not fused',
      cause: "It runs as a kernel of its own. That is expected only at the network's inputs and outputs.",
      advice: ['Move the quantize and dequantize nodes next to a layer that can absorb them, such as a convolution'],
    },
    row('/head/QuantizeLinear', 'Reformat', 'Float', 'Int8'),
    (layer) =>
      isQuantizer(layer) ||
      (typeOf(layer) === 'Scale' &&
        changesType(layer) &&
        [precisionOf(layer), outputPrecision(layer)].includes('INT8')),
  ),
];
