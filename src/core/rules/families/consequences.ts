import { excerpt } from '../../model/text';
import { runVerbose } from '../common-advice';
import type { MessageRule } from '../rule';

export const consequenceRules: MessageRule[] = [
  {
    code: 'network-no-output',
    role: 'consequence',
    summary: 'The network has no output',
    patterns: [/Network must have at least one output/],
    title: () => 'The network has no output, likely because the model failed to parse',
    cause: 'Nearly always the script went on after a failed parse. Otherwise no tensor was marked as an output.',
    advice: [
      { text: 'Check what `parser.parse` returns, and print `parser.get_error(i)` for each error', only: ['python'] },
      'If you define the network by hand, mark its outputs',
    ],
    example:
      '[E] [TRT] 4: [network.cpp::validate::2671] Error Code 4: Internal Error (Network must have at least one output)',
  },
  {
    code: 'input-shape-not-set',
    role: 'consequence',
    summary: "A dynamic input's shape was not set before inference",
    patterns: [/allInput(?:Dimensions|Shapes)Specified|Not all shapes are specified/],
    trailers: [/Could not resolve slots/],
    cause: 'The call that sets the shape was left out, or it failed.',
    advice: ['Set the shape of every dynamic input on the execution context, and check that the call succeeds'],
    example:
      '[E] [TRT] Error Code 3: API Usage Error (Parameter check failed, condition: allInputDimensionsSpecified(routine))',
    moreExamples: ['[E] [TRT] 3: Not all shapes are specified\n[E] [TRT] 2: Could not resolve slots: image'],
  },
  {
    code: 'follow-on-failure',
    role: 'consequence',
    summary: 'An earlier step failed',
    general: true,
    distinct: 'text',
    patterns: [
      // trtexec
      /^(?:Failed to parse (?:onnx|uff) file|Failed to parse caffe model|Parsing model failed|Network And Config setup failed)/,
      /^(?:Builder|Network|Config|Builder config|Runtime|Engine) (?:creation|serialization|deserialization) failed/,
      /^(?:Required optimization profile is invalid|Error in (?:add optimization|set calibration) profile|Calibration profile is invalid)/,
      /^(?:Engine could not be created from network|Building engine failed|Failed to create engine from model|(?:Engine|Inference) set up failed)/,
      /^(?:Got invalid engine!|Engine blob is empty|Unable to create execution context|Invalid tensor names found in|Error occurred during inference)/,
      // The library
      /Assertion engine(?:Ptr)? != nullptr failed|\(Engine deserialization failed|Assertion engine->deserialize\(/,
      /DLA validation failed|^\d+:$/,
      /^(?:Network validation failed|Builder failed while|Aborting\.\.\.)|^[A-Z_]+: (?:std::exception|Deserialize the cuda engine failed)|Core engine deserialization failure/,
      // Programs that use a null result
      /'NoneType' object (?:has no attribute '(?:serialize|create_execution_context)'|does not support the context manager)|^AttributeError: __enter__|^AssertionError$/,
      /a bytes-like object is required, not 'NoneType'|factory function returned nullptr|Assertion `\w*[Ee]ngine\w* != nullptr' failed|what\(\):\s+Failed to create object/,
      // Polygraphy
      /^(?:Invalid Engine\. Please|Could not deserialize engine|Could not parse ONNX correctly|FAILED \| (?:Runtime|Command)|Accuracy Summary \||=+ CAPTURED STDERR)/,
      // Torch-TensorRT, ONNX Runtime and TensorRT-LLM
      /Building serialized network failed in TensorRT|Unable to deserialize the TensorRT engine|Halting compilation on build failure/,
      /TensorRT EP (?:could not build [Ee]ngine|failed to create engine|execution context enqueue failed)/,
      /Engine building failed, please check the error log|Failed to build engine for rank/,
      // DeepStream, Triton and others
      /Deserialize engine failed from file|Failed to create network using custom|Failed to get cuda engine from custom|failed to match config params/,
      /build (?:engine file|backend context) failed|generate backend failed|Failed to create NvDsInferContext|NVDSINFER_CONFIG_FAILED/,
      /Build engine failed from config file|failed to build (?:trt engine|network)|Failed to parse UFF model/,
      /unable to create TensorRT engine|TensorRT: export failure|Failed to create TensorRT engine/,
    ],
    title: (_, { text }) => `${excerpt(text).replace(/\.$/, '')}; the log does not say why`,
    cause: 'This says only that an earlier step failed. The reason may have gone to standard error.',
    advice: ['Capture standard error too, with `2>&1`', runVerbose],
    example: '[E] [TRT] Engine could not be created from network',
  },
];
