import { addTo, memoized } from '../model/collections';
import type { Build } from '../model/engine';
import type { Layer } from '../model/layer';
import { listedLayers } from './engine-facts';

/** The engine's layers at the two ends of each tensor. */
export const tensorLinks = memoized((build: Build) => {
  const [writers, readers] = [new Map<string, Layer[]>(), new Map<string, Layer[]>()];
  for (const layer of listedLayers(build)) {
    for (const { name } of layer.compiled?.outputs ?? []) addTo(writers, name, layer);
    for (const { name } of layer.compiled?.inputs ?? []) addTo(readers, name, layer);
  }
  return { writers, readers };
});
