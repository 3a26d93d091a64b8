# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: where/tflite_micro_float32
op: where
inputs:
  mask: {dtype: bool, shape: [3, 2], data: [true, true, false, true, false, true]}
  a: {dtype: float32, shape: [3, 3, 2], data: [2.925, 7.392, -2.22, 6.234, 5.337, -4.341, -0.3808, 3.508, 5.854, 2.668, -1.316, -1.144, -0.8669, -1.278, -2.145, 1.149, -1.518, 6.65]}
  b: {dtype: float32, shape: [3, 3, 1], data: [1.66, -3.449, -0.03813, 7.631, 0.06282, -0.9137, -3.064, 4.243, 4.152]}
output: {dtype: float32}
expect: {dtype: float32, shape: [3, 3, 2], data: [2.925, 7.392, -3.449, 6.234, -0.03813, -4.341, -0.3808, 3.508, 0.06282, 2.668, -0.9137, -1.144, -0.8669, -1.278, 4.243, 1.149, 4.152, 6.65]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: where/tflite_micro_int16
op: where
inputs:
  mask: {dtype: bool, shape: [3, 1], data: [true, false, true]}
  a: {dtype: int16, shape: [3, 5], scale: 0.0002411, zero_point: 0, data: [-4882, 3567, 4545, 10595, -8560, 12250, 17611, 490, -1294, -32768, -30662, 19230, -10104, -10441, -23061]}
  b: {dtype: int16, shape: [5], scale: 0.0002411, zero_point: 0, data: [-27716, -6710, 4034, -5226, 9728]}
output: {dtype: int16, scale: 0.0002411, zero_point: 0}
expect: {dtype: int16, shape: [3, 5], data: [-4882, 3567, 4545, 10595, -8560, -27716, -6710, 4034, -5226, 9728, -30662, 19230, -10104, -10441, -23061]}
---
name: where/tflite_micro_int8
op: where
inputs:
  mask: {dtype: bool, shape: [], data: [true]}
  a: {dtype: int8, shape: [7], scale: 0.02698, zero_point: -128, data: [-76, 114, 30, 36, 112, -114, 42]}
  b: {dtype: int8, shape: [7], scale: 0.02698, zero_point: -128, data: [4, 105, -36, -72, -77, -111, -33]}
output: {dtype: int8, scale: 0.02698, zero_point: -128}
expect: {dtype: int8, shape: [7], data: [-76, 114, 30, 36, 112, -114, 42]}
