import assert from 'node:assert/strict';
import { listedLayers } from '../../src/core/derived/engine-facts';
import { engineScopes } from '../../src/core/features/scope';
import { runReport } from '../../src/core/report/run-report';
import { editorOf } from '../support/editor-view';
import { diagnosisOf } from '../support/logs';
import { model, node, row, table, verbose } from '../support/verbose-build';

const scopeIn = (log) => engineScopes(diagnosisOf(log))[0];

/** Asserts where each of these nodes went, as `how: layer | layer`. A question mark says that it was inferred. */
function checkFates(log, expected) {
  const { network, lineage } = scopeIn(log);
  const actual = Object.keys(expected).map((name) => {
    const fate = lineage.fateOf(network.nodes.find((candidate) => candidate.name === name));
    const how = fate?.inference ? `${fate.inference}?` : fate?.rewrite?.kind;
    return [name, fate && [how, fate.layers.map((layer) => layer.name).join(' | ')].filter(Boolean).join(': ')];
  });
  assert.deepEqual(Object.fromEntries(actual), expected);
}

/** The nodes of each layer of the engine. */
function originsIn(log) {
  const { build, lineage } = scopeIn(log);
  return listedLayers(build).map((layer) =>
    lineage
      .originOf(layer)
      .nodes.map(({ name }) => name)
      .join(' '),
  );
}

describe('the fate of a quantized convolution', () => {
  const fused = 'pip.w + q_w + conv_1';
  const log = verbose(
    model(
      'k_1 Constant > scale_t',
      'q_in QuantizeLinear x scale_t > t1',
      'q_twin QuantizeLinear x scale_t > t2',
      'dq_in DequantizeLinear t1 > t3',
      'q_w QuantizeLinear pip.w > t4',
      'dq_w DequantizeLinear t4 > t5',
      'conv_1 Conv t3 t5 > t6',
      'bn_1 BatchNormalization t6 > t7',
      'relu_1 Relu t7 > t8',
      'pool_1 MaxPool t8 t2 > t9',
      'q_out QuantizeLinear t9 > y',
    ),
    'Running: ConstQDQInitializersFusion on q_in',
    'Removing scale_t',
    'Running: ScaleActivationFusion on bn_1',
    'ScaleActivationFusion: Fusing bn_1 with relu_1',
    'ConstWeightsQuantizeFusion: Fusing pip.w with q_w',
    'Running: HorizontalMergeQNodes on q_in',
    'Eliminating q_twin which duplicates (Q) q_in',
    'Removing q_twin',
    'Running: QConvScaleFusion on conv_1',
    'Removing bn_1 + relu_1',
    'Running: QuantizeDoubleInputNodes on conv_1',
    'QuantizeDoubleInputNodes: fusing (dq_in and dq_w) into conv_1',
    'Removing dq_in',
    'Removing dq_w',
    'Running: QuantizeSingleInputNodes on pool_1',
    'Removing q_out',
    'ConstWeightsFusion: Fusing pip.w + q_w with conv_1',
    'Running: QDQToCopy on q_in',
    'Swap the layer type of q_in from QUANTIZE to kQDQ',
    table('q_in', fused, 'pool_1'),
  );

  it('follows scales, duplicates, normalisation and quantizers', () => {
    checkFates(log, {
      k_1: 'absorbed: q_in',
      q_twin: 'duplicate: q_in',
      dq_in: `absorbed: ${fused}`,
      q_w: fused,
      bn_1: `absorbed: ${fused}`,
      relu_1: `absorbed: ${fused}`,
      q_out: 'absorbed: pool_1',
    });
  });

  it('leads back from each layer', () => {
    assert.deepEqual(originsIn(log), ['q_in q_twin', 'dq_in q_w dq_w conv_1 bn_1 relu_1', 'pool_1 q_out']);
  });

  it('links the hover to the step, and jumps to the layer', () => {
    const { hover, jumps, lineOf } = editorOf(log);
    const text = hover('node: relu_1', 'relu_1');
    assert.ok(text.includes(`[Folded](L${lineOf('Removing bn_1')}): into conv_1, by QConvScaleFusion`), text);
    assert.ok(text.includes(`**Ended up in** \`${fused}\``), text);
    assert.deepEqual(jumps('node: relu_1', 'relu_1'), [lineOf(`): ${fused}`)]);
  });

  it('lists each step once in the report', () => {
    const histories = runReport(diagnosisOf(log)).engines[0].layers.map(({ fusions }) =>
      fusions.map(({ value }) => value),
    );
    assert.deepEqual(histories.slice(0, 2), [
      ['scale_t into q_in', 'q_twin removed as a duplicate of q_in', 'q_in from QUANTIZE to kQDQ'],
      [
        'bn_1 and relu_1',
        'pip.w and q_w',
        'bn_1 + relu_1 into conv_1',
        'dq_in and dq_w into conv_1',
        'pip.w + q_w and conv_1',
      ],
    ]);
  });
});

describe('the fate of a node that the optimiser names', () => {
  it('is removal for a shuffle that changes nothing, and the jump goes there', () => {
    const log = verbose(
      model('turn_1 Transpose x > t1', 'turn_2 Transpose t1 > t2', 'sum_1 ReduceSum t2 > y'),
      'ShuffleShuffleFusion: Fusing turn_1 with turn_2',
      'Running: ShuffleErasure on turn_1 + turn_2',
      'Removing turn_1 + turn_2',
      table('sum_1'),
    );
    checkFates(log, { turn_1: 'removed', turn_2: 'removed' });
    const { hover, jumps, lineOf } = editorOf(log);
    assert.ok(hover('node: turn_2', 'turn_2').includes(`[Removed](L${lineOf('Removing')}): by ShuffleErasure`));
    assert.deepEqual(jumps('node: turn_2', 'turn_2'), [lineOf('Removing')]);
  });

  it('is not the layer of a pass that is over', () => {
    const steps = ['Running: ConvReluFusion on conv_1', 'ConvReluFusion: Fusing conv_1 with relu_1', 'Removing turn_1'];
    const nodes = model('conv_1 Conv x > t1', 'relu_1 Relu t1 > t2', 'turn_1 Reshape t2 > y');
    checkFates(verbose(nodes, steps, table('conv_1 + relu_1')), { turn_1: 'removed' });
  });

  it("is the convolution that took a scale's weights, or kept its own name in a fusion", () => {
    const log = verbose(
      model('conv_1 Conv x > t1', 'bn_1 BatchNormalization t1 > t2', 'pad_1 Pad t2 > t3', 'conv_2 Conv t3 > y'),
      'Fusing convolution weights from conv_1 with scale bn_1',
      'Fusing pad_1 with conv_2',
      table('conv_1', 'conv_2'),
    );
    checkFates(log, { bn_1: 'absorbed: conv_1', pad_1: 'fused: conv_2' });
  });

  it('is shared memory for a slice or concatenation, with the copies that are left', () => {
    const log = verbose(
      model('cut_1 Slice x > t1', 'cat_1 Concat t1 x > t2', 'cat_2 Concat t2 x > y'),
      'Eliminating slice cut_1 by retargeting t1 from t1 to x',
      'Eliminating concatenation cat_1',
      'Generating copy for x to t2 because input does not support striding.',
      'Retargeting t1 to t2',
      'Eliminating concatenation cat_2',
      'Generating copy for x to y because input does not support striding.',
      table(row('x copy', 'x > y'), row('x copy', 'x > t2')),
    );
    checkFates(log, { cut_1: 'in-place', cat_1: 'in-place: x copy' });
    assert.deepEqual(originsIn(log), ['cat_2', 'cat_1']);
  });

  it('is every clone of it, and every profile', () => {
    const log = verbose(
      model('conv_1 Conv x > t1', 'q_1 QuantizeLinear t1 > y'),
      'QuantizeDoubleInputNodes: fusing q_1_clone_0 into conv_1',
      table('conv_1', 'q_1_clone_1', 'conv_1 [profile 1]'),
    );
    checkFates(log, { q_1: 'absorbed: conv_1 | q_1_clone_1 | conv_1 [profile 1]' });
  });

  it('keeps layers with shared weights apart', () => {
    const log = verbose(
      model('conv_1 Conv x pip.w > t1', 'conv_2 Conv t1 pip.w > t2', 'dq_1 DequantizeLinear t2 > y'),
      'ConstWeightsFusion: Fusing pip.w with conv_2',
      'QuantizeDoubleInputNodes: fusing dq_1 into pip.w + conv_2',
      table('pip.w + conv_1', 'pip.w + conv_2'),
    );
    assert.deepEqual(originsIn(log), ['conv_1', 'conv_2 dq_1']);
  });

  it('ends for steps that run in a circle', () => {
    const steps = ['Eliminating a_1 which duplicates (Q) b_1', 'Eliminating b_1 which duplicates (Q) a_1'];
    checkFates(verbose(model('a_1 Relu x > t1', 'b_1 Relu t1 > y'), steps, table('c_1')), { a_1: 'duplicate' });
  });

  it("is not read from another program's words", () => {
    assert.deepEqual(diagnosisOf('[I] [TRT] Loaded engine size: 1 MiB\nRemoving old plans').run.engines[0].builds, []);
  });
});

describe('the fate of a node whose layers the parser renamed', () => {
  const log = verbose(
    model(
      node(
        'fc Gemm x > t1',
        'Registering layer: fc_1 for ONNX node: fc',
        'Registering layer: ONNXTRT_Broadcast required by ONNX-TRT',
      ),
      node('fc_1 Gemm t1 > y', 'Registering layer: fc_1_2 for ONNX node: fc_1'),
    ),
    table('fc', 'ONNXTRT_Broadcast', 'fc_1', 'fc_1_2'),
  );

  it('goes by the registration, not by a namesake', () => {
    checkFates(log, { fc: 'fc | fc_1', fc_1: 'fc_1_2' });
    assert.deepEqual(originsIn(log), ['fc', 'fc', 'fc', 'fc_1']);
  });

  it('tells the node from the layer of its name', () => {
    const { jumps, lineOf } = editorOf(log);
    assert.deepEqual(jumps('Parsing node: fc_1', 'fc_1'), [lineOf('): fc_1_2')]);
    assert.deepEqual(jumps('): fc_1,', 'fc_1'), [lineOf('Parsing node: fc ')]);
  });
});

describe('the fate of a node in a ForeignNode', () => {
  const nodes = model(
    'k_1 Constant > k_out',
    'conv_1 Conv x > t1',
    'mul_1 Mul t1 k_out > t2',
    'cut_1 Slice t2 > t3',
    'exp_1 Exp t3 > t4',
    'top_1 TopK t2 > t5',
    'turn_1 Reshape t5 > t6',
    'nms_1 NonMaxSuppression t6 > t7',
    'pick_1 Gather t4 t7 > y',
  );
  const [first, second] = ['{ForeignNode[k_out...turn_1]}', '{ForeignNode[cut_1...pick_1]}'];

  it('goes by tensors where regions interleave, and begin at a constant', () => {
    const rows = [row('conv_1', 'x > t1'), row(first, 't1 > t2 t6'), row('nms_1', 't6 > t7'), row(second, 't2 t7 > y')];
    const log = verbose(nodes, table(...rows));
    assert.deepEqual(originsIn(log), ['conv_1', 'mul_1 top_1 turn_1', 'nms_1', 'cut_1 exp_1 pick_1']);
    checkFates(log, { k_1: first, turn_1: first, top_1: `region?: ${first}` });
    assert.match(editorOf(log).hover('node: top_1', 'top_1'), /\*\*Likely ended up in\*\*[^]*Likely holds/);
  });

  it('is that of the node that it was folded into', () => {
    const region = '{ForeignNode[relu_1...relu_2]}';
    const log = verbose(
      model('relu_1 Relu x > t1', 'conv_1 Conv t1 > t2', 'bn_1 BatchNormalization t2 > t3', 'relu_2 Relu t3 > y'),
      'Fusing convolution weights from conv_1 with scale bn_1',
      table(row(region, 'x > y', 'DLA')),
    );
    checkFates(log, { conv_1: `region?: ${region}`, bn_1: `region?: ${region}` });
    assert.match(editorOf(log).hover('node: bn_1', 'bn_1'), /Folded[^]*Likely ended up in/);
  });

  it('is left open where only overlapping ranges are known', () => {
    const names = ['conv_1', '{ForeignNode[mul_1...turn_1]}', 'nms_1', second];
    const log = verbose(
      nodes,
      names.map((name) => `[GpuLayer] ${name}`),
    );
    checkFates(log, { exp_1: undefined, top_1: undefined });
    assert.match(editorOf(log).hover('node: exp_1', 'exp_1'), /does not say what became of it/);
  });

  it("is certain with metadata, also where Myelin's kernels are listed instead", () => {
    const log = verbose(
      nodes,
      `ForeignNode ${first} metadata: [ONNX Layer: mul_1]\x1f[ONNX Layer: turn_1]`,
      'Name: __myl_Mul_myl1_0, LayerType: kgen, Inputs: [], Outputs: [], Metadata: [ONNX Layer: mul_1]',
    );
    checkFates(log, { mul_1: '__myl_Mul_myl1_0', turn_1: first });
  });
});

describe('the likely fate of a node that the optimiser does not name', () => {
  it('is the bias of the product before it', () => {
    const nodes = model('mm_1 MatMul x pip.w > t1', 'add_1 Add t1 pip.b > y');
    checkFates(verbose(nodes, 'Running: ConvReshapeBiasAddFusion on mm_1', table('mm_1')), { add_1: 'bias?: mm_1' });
  });

  it('is the twin that its reader was given', () => {
    const nodes = model('relu_1 Relu x > t1', 'relu_2 Relu x > t2', 'add_1 Add t1 t2 > y');
    const step = 'Replacing input 1 of add_1 with t1 (output of relu_1)';
    checkFates(verbose(nodes, step, table('relu_1', 'add_1')), { relu_2: 'duplicate?: relu_1' });
  });

  const nodes = model(
    'shape_1 Shape x > t1',
    'dim_1 Gather t1 pip.i > t2',
    'same_1 Identity x > t3',
    'turn_1 Reshape t3 t2 > t4',
    'spare_1 Relu t4 > t5',
    'odd_1 Sigmoid t4 > y',
  );

  it('is folding for a shape, and removal for what changes nothing or is not needed', () => {
    const log = verbose(nodes, 'After dead-layer removal: 19 layers', table('turn_1'));
    checkFates(log, { shape_1: 'folded?: turn_1', same_1: 'bypassed?', spare_1: 'unused?', odd_1: undefined });
    const { hover, lineOf } = editorOf(log);
    assert.ok(hover('node: spare_1', 'spare_1').includes(`[Likely removed](L${lineOf('dead-layer')})`));
  });

  it('is unknown while the table is not there', () => {
    const log = verbose(nodes, '--------------- Timing Runner: turn_1 (Shuffle)');
    checkFates(log, { turn_1: 'turn_1', shape_1: undefined, same_1: undefined, spare_1: undefined });
  });
});

describe('a layer that holds no node', () => {
  it('leads to the node that it serves, by its name or else by its tensors', () => {
    const log = verbose(
      model('mm_1 MatMul x pip.w > t1', 'norm_1 BatchNormalization t1 > y'),
      table('pip.w', 'reshape_before_mm_1', 'mm_1', row('(Unnamed Layer* 4) [ElementWise]', 't1 > inner'), 'norm_1'),
    );
    assert.deepEqual(originsIn(log), ['mm_1', 'mm_1', 'mm_1', 'norm_1', 'norm_1']);
    const { hover } = editorOf(log);
    assert.match(hover('reshape_before', 'reshape_before'), /\[Made for\]/);
    assert.match(hover('Unnamed', 'Unnamed'), /\[Likely made for\]/);
  });
});
