# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: gather/tflite_micro_float32
op: gather
params: {axis: 2}
inputs:
  x: {dtype: float32, shape: [1, 2, 19], data: [3.818, 2.026, 1.816, 7.761, 3.214, 9.457, 8.352, 0.6117, 7.653, 9.487, 9.198, 2.291, 2.293, 8.219, 9.18, -1.042, 8.231, -3.641, 1.161, -3.494, 1.006, 1.244, -1.128, 8.693, 3.758, 1.234, 1.813, 8.041, 6.948, 1.363, -0.2222, -0.04622, 7.816, 8.478, 1.01, -3.96, 6.288, 6.287]}
  indices: {dtype: int32, shape: [5], data: [18, 17, 10, 18, 12]}
output: {dtype: float32}
expect: {dtype: float32, shape: [1, 2, 5], data: [1.161, -3.641, 9.198, 1.161, 2.293, 6.287, 6.288, 1.363, 6.287, -0.04622]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: gather/tflite_micro_int8
op: gather
params: {axis: 0}
inputs:
  x: {dtype: int8, shape: [16], scale: 0.03546, zero_point: -128, data: [-63, -124, -99, 78, -27, -52, 12, 92, -126, 23, -128, -105, 127, 127, 8, -40]}
  indices: {dtype: int32, shape: [4, 3], data: [15, 7, 4, 1, 8, 7, 8, 4, 12, 3, 8, 2]}
output: {dtype: int8, scale: 0.03546, zero_point: -128}
expect: {dtype: int8, shape: [4, 3], data: [-40, 92, -27, -124, -126, 92, -126, -27, 127, 78, -126, -99]}
