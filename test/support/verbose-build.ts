// The pieces of a made-up verbose build.

export const verbose = (...records) =>
  records
    .flat(Infinity)
    .map((record) => (record.startsWith('Layer(') ? record : `[V] [TRT] ${record}`))
    .join('\n');

/** The import of `name Operator input… > output…`. Further texts are printed while the parser is at the node. */
export function node(description, ...records) {
  const [[name, operator, ...inputs], outputs] = description.split(' > ').map((side) => side.split(' '));
  const tensors = (names) => names.map((tensor) => `[${tensor} -> (1, 8)[FLOAT]], `).join('');
  return [
    `Parsing node: ${name} [${operator}]`,
    `${name} [${operator}] inputs: ${tensors(inputs)}`,
    ...records,
    `${name} [${operator}] outputs: ${tensors(outputs)}`,
  ];
}

export const model = (...nodes) => [
  'Adding network input: x with dtype: float32, dimensions: (1, 8)',
  nodes.map((item) => (typeof item === 'string' ? node(item) : item)),
  'Marking y_1 as output: y',
  'Original: 20 layers',
];

/** A row of the engine table, with its tensors as `input… > output…`. */
export function row(name, tensors = ' > ', type = 'Kernel') {
  const sides = tensors.split(' > ').map((side) => side.split(' ').filter(Boolean));
  const [inputs, outputs] = sides.map((names) => names.map((tensor) => `${tensor} (Float[1,8])`).join(', '));
  return `Layer(${type}): ${name}, Tactic: 0x0, ${inputs} -> ${outputs}`;
}

export const table = (...rows) => [
  'Engine generation completed in 1.5 seconds.',
  'Engine Layer Information:',
  rows.map((item) => (item.startsWith('Layer(') ? item : row(item))),
];
