# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: round/tflite_micro_float32
op: round
inputs:
  x: {dtype: float32, shape: [11], data: [5.626, 7.096, -8.661, 4.199, -8.159, -11.97, -7.863, 3.389, 4.026, -5.395, 5.114]}
output: {dtype: float32}
expect: {dtype: float32, shape: [11], data: [6.0, 7.0, -9.0, 4.0, -8.0, -12.0, -8.0, 3.0, 4.0, -5.0, 5.0]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
