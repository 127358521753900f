import { afterLoading, raised as raisedIn } from '../example-logs';

export { afterLoading };

/** A traceback of a script whose name shows what it is for. */
export const raised = (exception: string, path = 'to_tensorrt.py') => raisedIn(exception, path);

export const runtimeErrors = (...messages: string[]) => messages.map((message) => raised(`RuntimeError: ${message}`));

export const tritonError = (message: string) =>
  afterLoading(`E0304 10:00:00.000002 1 model_lifecycle.cc:40] ${message}`);

export const loadFailure = (reason: string) =>
  tritonError(`failed to load 'berry' version 1: Invalid argument: ${reason}`);

export const ortFailure = (message: string) =>
  raised(`onnxruntime.capi.onnxruntime_pybind11_state.Fail: [ONNXRuntimeError] : 1 : FAIL : ${message}`);

export const nvinfer = (message: string) => `ERROR: nvdsinfer_context_impl.cpp:100 ${message}`;
