# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: floor_div/tflite_micro_float32
op: floor_div
inputs:
  a: {dtype: float32, shape: [11], data: [-42.99, -30.67, -56.59, -13.32, -2.999, 26.2, -37.47, -2.232, 25.47, 11.23, 13.07]}
  b: {dtype: float32, shape: [1], data: [0.2664]}
output: {dtype: float32}
expect: {dtype: float32, shape: [11], data: [-162.0, -116.0, -213.0, -50.0, -12.0, 98.0, -141.0, -9.0, 95.0, 42.0, 49.0]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
