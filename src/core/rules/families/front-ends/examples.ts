/** A traceback that ends in this exception. */
export const raised = (exception: string, path = 'to_tensorrt.py') =>
  `Traceback (most recent call last):\n  File "${path}", line 9, in <module>\n${exception}`;

/** Lines of a program that has loaded an engine. */
export const afterLoading = (lines: string) => `[I] [TRT] Loaded engine size: 3 MiB\n${lines}`;

export const runtimeErrors = (...messages: string[]) => messages.map((message) => raised(`RuntimeError: ${message}`));

export const tritonError = (message: string) =>
  afterLoading(`E0304 10:00:00.000002 1 model_lifecycle.cc:40] ${message}`);

export const loadFailure = (reason: string) =>
  tritonError(`failed to load 'berry' version 1: Invalid argument: ${reason}`);

export const ortFailure = (message: string) =>
  raised(`onnxruntime.capi.onnxruntime_pybind11_state.Fail: [ONNXRuntimeError] : 1 : FAIL : ${message}`);

export const nvinfer = (message: string) => `ERROR: nvdsinfer_context_impl.cpp:100 ${message}`;
