import type { Tensor, TensorList } from '../model/layer';
import { precisionIn } from './layer-facts';

const TENSOR_TYPE = / -> \(([-\d, _]{0,200})\)\[(\w{1,20})\]\]/g;

/**
 * The tensors of a list. The parser's text, `[x -> (1, 3, 8, 8)[FLOAT]], [optional input, not set],`, is taken apart only
 * here, when it is asked for. With `holding`, a text that lacks those characters is passed over.
 */
export function tensorsOf(list: TensorList, holding = ''): readonly Tensor[] {
  if (typeof list !== 'string') return list;
  if (!list.includes(holding)) return [];
  let start = 0;
  return [...list.matchAll(TENSOR_TYPE)].map(({ 0: whole, 1: shape = '', 2: type = '', index }) => {
    const name = list.slice(start, index).replace(/^[, ]*(?:\[optional \w+, not set\], )*\[/, '');
    start = index + whole.length;
    return { name, precision: precisionIn(type), shape: shape.replaceAll(' ', '') };
  });
}
