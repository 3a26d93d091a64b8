# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: log/tflite_micro_float32
op: log
inputs:
  x: {dtype: float32, shape: [2, 3, 1], data: [11.36, 9.531, 0.5005, 11.05, 0.5919, 6.464]}
output: {dtype: float32}
expect: {dtype: float32, shape: [2, 3, 1], data: [2.4300983, 2.2545497, -0.6921476, 2.4024305, -0.5244176, 1.8662484]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
