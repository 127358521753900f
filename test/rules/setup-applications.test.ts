import assert from 'node:assert/strict';
import { raised, raisedAfterLoading, refusedCall } from '../../src/core/rules/families/example-logs';
import { explains, rootCauseOf } from '../support/explains';

const error = (text) => `[E] [TRT] ${text}`;
const building = (line) => `Building the TensorRT plugin\n${line}`;
const compiling = (what) => building(`peel.cu(12): error: ${what}`);
const asserted = (condition) => `grade: grade.cpp:41: int main(): Assertion \`${condition}' failed.`;
const openCV = (what) => raisedAfterLoading(`cv2.error: OpenCV(4.8.0) error: ${what}`);

describe('advice for one platform', () => {
  const missingIn = (path) => rootCauseOf(raised("ModuleNotFoundError: No module named 'tensorrt'", path)).said;

  it('is left out where a path shows another', () => {
    assert.doesNotMatch(missingIn('D:\\orchard\\grade.py'), /Jetson/);
    assert.doesNotMatch(missingIn('/usr/lib/x86_64-linux-gnu/grade.py'), /Jetson/);
  });

  it('is given where the log may be from it', () => {
    assert.match(missingIn('/home/ada/grade.py'), /Jetson/);
    assert.match(missingIn('grade.py'), /Jetson/);
  });
});

describe('package managers', () => {
  const refused = (reason) => `Collecting tensorrt\nERROR: Could not install packages due to an OSError: ${reason}`;
  explains('pip-install-failed', [
    ['ERROR: No matching distribution found for torch-tensorrt==1.1.0', /PIP_FIND_LINKS/],
    ['This package is only a placeholder project on PyP', /not `nvidia-tensorrt`/],
    [raised("subprocess.CalledProcessError: Command '['pip', 'tensorrt_libs==9.1']' failed"), /runs pip again/],
  ]);
  explains('apt-install-failed', [
    ['python3-libnvinfer : Depends: python3 (< 3.9) but 3.10.6-1 is to be installed', /another Ubuntu release/],
  ]);
  explains('package-download-failed', [
    [refused('[Errno 28] No space left on device'), /TMPDIR/],
    [refused('[Errno 13] Permission denied'), /may not write/],
    [refused('Connection broken'), /download broke off/],
  ]);
});

describe('builds', () => {
  explains('compile-error', [
    [compiling('identifier "__hadd" is undefined'), /compute capability 5\.3/],
    [compiling('member function declared with "override" does not override a base class member'), /noexcept/],
    [compiling('identifier "CV_BGR2RGB" is undefined'), /version of OpenCV/],
    [compiling('identifier "CUBLAS_COMPUTE_16F" is undefined'), /headers of CUDA/],
  ]);
  explains('cmake-project-unusable', [
    [building('does not contain a CMakeLists.txt file.'), /submodules/],
    [building('CMake 3.20 or higher is required.'), /cmake==VERSION/],
    [building('The imported target "pith" references the file'), /partly removed/],
  ]);
  explains('build-step-failed', [[building('CMake Error at CMakeLists.txt:9 (message):'), /CMake did not finish/]]);
  explains('header-not-found', [
    [building('a.cpp:1:9: fatal error: opencv2/core.hpp: No such file'), /OpenCV for C\+\+/],
  ]);
  explains('link-symbol-undefined', [[building("a.o: undefined reference to `cv::cuda::add(int)'"), /WITH_CUDA/]]);
  explains('link-library-not-found', [
    [building("LINK : fatal error LNK1181: cannot open input file 'Release\\peel.lib'"), /exports nothing/],
  ]);
  explains('link-symbol-undefined', [[building("a.o: undefined reference to `cudnnCreate'"), /Link cudart, cudnn/]]);
  explains('header-not-found', [[building('a.cpp:1:9: fatal error: Python.h: No such file'), /python3-dev/]]);
  explains('link-dependency-missing', [
    ['ld: warning: libcudnn.so.8, needed by lib/libnvinfer.so, not found', /part of cuDNN 8/],
  ]);
});

describe('applications', () => {
  explains('application-needs-fast-precision', [
    [asserted('builder->platformHasFastInt8()'), /Choose FP16/],
    [asserted('builder->platformHasFastFp16()'), /Choose FP32/],
  ]);
  explains('application-plugin-mismatch', [[asserted('d == a + length'), /another version of the plugin/]]);
  explains('image-empty', [[openCV('(-215:Assertion failed) inv_scale_x > 0'), /target size/]]);
  explains('opencv-lacks-feature', [[openCV('The library is compiled without CUDA support'), /WITH_CUDA/]]);
  explains('cuda-error', [
    [`CUDA error 1 at peel.cu:9grade: peel.cu:9: PeelPlugin::~PeelPlugin(): Assertion \`0' failed.`, /never got/],
    ["cuda failure in file 'peel.cu' line 9:35", /driver is older/],
    [
      `${error('Error Code 1: Cuda Runtime (invalid argument)')}\n${refusedCall('IExecutionContext::enqueueV2', 'bindings[x] != nullptr')}`,
      /more outputs than/,
    ],
    [
      raisedAfterLoading('LogicError: cuMemHostAlloc failed: OS call failed or operation not supported on this OS'),
      /page-locked/,
    ],
  ]);
  explains('cuda-library-error', [[error('Error Code 1: Cudnn (CUDNN_STATUS_BAD_PARAM)'), /null buffer/]]);
});

describe('scripts', () => {
  explains('buffer-not-an-array', [[raisedAfterLoading('ValueError: ndarray is not contiguous'), /only a view/]]);
  explains('cuda-module-missing', [[raisedAfterLoading("ImportError: No module named 'cuda'"), /install cuda-python/]]);
  explains('weight-script-other-model', [
    [raisedAfterLoading("AttributeError: 'Classify' object has no attribute 'anchors'"), /head is a Classify/],
  ]);
  explains('input-shapes-contradict', [
    [
      error("Error Code 7: Internal Error (pick: (VALUE NonZero[size]) Condition '==' violated: 0 != 1.)"),
      /too few items/,
    ],
  ]);
  explains('tensor-address-not-set', [
    [
      'ERROR: [Torch-TensorRT] - Error Code 3: API Usage Error (Address is not set for input tensor image.)',
      /library that runs the engine/,
    ],
  ]);
});
