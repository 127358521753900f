// What came and went with which release of TensorRT. Rules and suggestions take such facts from here alone.

export * from './apis';
export * from './flags';
export * from './lifetime';
export * from './platforms';
