import { banner, dedent } from './logs';

// Made-up logs, in the formats that TensorRT prints.

export const PARSER_FAILURE = dedent(`
  ${banner('RUNNING')}
  [03/04/2026-10:00:01] [I] Start parsing network model.
  [03/04/2026-10:00:01] [E] [TRT] ModelImporter.cpp:771: While parsing node number 12 [Resize -> "größer"]:
  [03/04/2026-10:00:01] [E] [TRT] ModelImporter.cpp:772: --- Begin node ---
  [03/04/2026-10:00:01] [E] [TRT] ModelImporter.cpp:773: input: "small"
  output: "größer"
  name: "放大_1"
  op_type: "Resize"
  attribute {
    name: "mode"
  }

  [03/04/2026-10:00:01] [E] [TRT] ModelImporter.cpp:774: --- End node ---
  [03/04/2026-10:00:01] [E] [TRT] ModelImporter.cpp:777: ERROR: builtin_op_importers.cpp:3300 In function importResize:
  [8] Assertion failed: mode != "lanczos"
  [03/04/2026-10:00:01] [E] Failed to parse onnx file
  [03/04/2026-10:00:01] [E] Engine set up failed
  ${banner('FAILED')}
`);

export const PYTHON_FAILURE = dedent(`
  [03/04/2026-10:00:00] [TRT] [I] Loaded engine size: 9 MiB
  [03/04/2026-10:00:00] [TRT] [E] 6: The engine plan file is generated on an incompatible device, expecting compute 8.7 got compute 8.9, please rebuild.
  Traceback (most recent call last):
    File "/opt/orchard/app/grade.py", line 31, in main
      context = load(path)
    File "/usr/lib/python3/dist-packages/plans/io.py", line 8, in load
      return engine.create_execution_context()
  AttributeError: 'NoneType' object has no attribute 'create_execution_context'
  Segmentation fault (core dumped)
`);

/** Only its unprefixed lines show that it failed. */
export const CRASHED_SCRIPT = dedent(`
  Loading the weights of the berry grader
  [03/04/2026-10:00:00] [TRT] [I] Detected 1 inputs and 2 output network tensors.
  [03/04/2026-10:00:09] [TRT] [I] Engine generation completed in 9.25 seconds.
  Writing grader.plan
  Traceback (most recent call last):
    File "/opt/orchard/app/export.py", line 54, in <module>
      save(plan, target)
  PermissionError: [Errno 13] Permission denied: '/opt/orchard/plans/grader.plan'
`);

const SCALE = '%9 : Tensor = aten::mul(%input.3, %8), scope: __module.head # /opt/orchard/nets/berry.py:43:0';
const SHIFT =
  '%input.303 : Tensor = aten::add(%9, %input.3, %2), scope: __module.head # /usr/lib/python3/site-packages/torch/_tensor.py:7:0';
const torch = (message) => `DEBUG: [Torch-TensorRT TorchScript Conversion Context] - ${message}`;

export const TORCH_BUILD = [
  torch('Applying generic optimizations to the graph for inference.'),
  ...['Float(8,1)', 'Half(8,1)'].flatMap((format, index) => [
    torch(`*************** Autotuning format combination: ${format} -> ${format} ***************`),
    torch(`--------------- Timing Runner: PWN(${SCALE}, ${SHIFT}) (PointWiseV2)`),
    torch(`Tactic: 0x0000000000000002 Time: 0.00${3 + index}`),
    torch('>>>>>>>>>>>>>>> Chose Runner Type: PointWiseV2 Tactic: 0x0000000000000002'),
  ]),
  torch('Engine generation completed in 2.5 seconds.'),
  torch('Engine Layer Information:'),
  'Layer(Shuffle): %input.3 : Tensor = aten::permute(%x, %1), Tactic: 0x0000000000000000, input_0 (Float[8,1]) -> t0 (Float[1,8])',
  `Layer(PointWiseV2): PWN(${SCALE}, ${SHIFT}), Tactic: 0x0000000000000002, t0 (Float[1,8]) -> output_0 (Float[1,8])`,
  '',
].join('\n');

/** A passed run with these rows of name and milliseconds in its profile. */
export function profiled(rows, flags = '') {
  const total = rows.reduce((sum, [, ms]) => sum + ms, 0);
  const table = [...rows, ['Total', total]].map(
    ([name, ms]) =>
      `${(ms * 10).toFixed(2)} ${ms.toFixed(4)} ${ms.toFixed(4)} ${((100 * ms) / total).toFixed(1)} ${name}`,
  );
  const records = ['=== Profile (10 iterations ) ===', 'Time(ms) Avg.(ms) Median(ms) Time(%) Layer', ...table];
  return [
    banner('RUNNING', flags),
    ...records.map((record) => `[03/04/2026-10:00:00] [I] ${record}`),
    banner('PASSED', flags),
    '',
  ].join('\n');
}

export const HOSTILE_NAMES = ['</script><img src=x onerror=alert(1)>', '[x](command:workbench.action.quit)', '=1+1'];
