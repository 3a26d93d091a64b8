# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: ceil/tflite_micro_float32
op: ceil
inputs:
  x: {dtype: float32, shape: [13], data: [6.831, -7.917, -7.951, -7.295, -0.3498, -3.807, 8.925, 6.987, 3.703, 3.59, 3.726, -3.363, -6.384]}
output: {dtype: float32}
expect: {dtype: float32, shape: [13], data: [7.0, -7.0, -7.0, -7.0, -0.0, -3.0, 9.0, 7.0, 4.0, 4.0, 4.0, -3.0, -6.0]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
