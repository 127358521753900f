import type { Tensor, TensorList } from '../model/layer';
import { precisionIn } from './layer-facts';

const TENSOR_TYPE = / -> \(([-\d, _]{0,200})\)\[(\w{1,20})\]\]/g;
const TENSOR_END = / -> \([-\d, _]{0,200}\)\[\w{1,20}\]\]/;
const BEFORE_NAME = /^[, ]*(?:\[optional \w+, not set\], )*\[/;

/**
 * The tensors of a list. The parser's text, `[x -> (1, 3, 8, 8)[FLOAT]], [optional input, not set],`, is taken apart only
 * here, when it is asked for. With `holding`, a text that lacks those characters is passed over.
 */
export function tensorsOf(list: TensorList, holding = ''): readonly Tensor[] {
  if (typeof list !== 'string') return list;
  if (!list.includes(holding)) return [];
  let start = 0;
  return [...list.matchAll(TENSOR_TYPE)].map(({ 0: whole, 1: shape = '', 2: type = '', index }) => {
    const name = list.slice(start, index).replace(BEFORE_NAME, '');
    start = index + whole.length;
    return { name, precision: precisionIn(type), shape: shape.replaceAll(' ', '') };
  });
}

export function tensorNamesOf(list: TensorList): string[] {
  if (typeof list !== 'string') return list.map(({ name }) => name);
  return list
    .split(TENSOR_END)
    .slice(0, -1)
    .map((text) => text.replace(BEFORE_NAME, ''));
}
