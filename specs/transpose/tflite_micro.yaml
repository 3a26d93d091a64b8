# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: transpose/tflite_micro_float32
op: transpose
params: {perm: [0]}
inputs:
  x: {dtype: float32, shape: [10], data: [1.65, 1.776, 3.391, 5.976, 1.607, -0.4476, -0.8028, 7.477, 8.12, -1.508]}
output: {dtype: float32}
expect: {dtype: float32, shape: [10], data: [1.65, 1.776, 3.391, 5.976, 1.607, -0.4476, -0.8028, 7.477, 8.12, -1.508]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: transpose/tflite_micro_int16
op: transpose
params: {perm: [0, 2, 1, 3]}
inputs:
  x: {dtype: int16, shape: [1, 1, 2, 17], scale: 0.000255, zero_point: 0, data: [-10755, -31590, -21264, 5933, -25887, -13605, -29506, 10975, -176, -17309, -10890, -622, -24317, -23625, 1272, -25978, -32768, -1128, 12150, 5474, -15224, 9150, -28175, -2653, -25532, 9813, -3329, -11775, -4006, -1931, -11251, -5997, 3478, -6964]}
output: {dtype: int16, scale: 0.000255, zero_point: 0}
expect: {dtype: int16, shape: [1, 2, 1, 17], data: [-10755, -31590, -21264, 5933, -25887, -13605, -29506, 10975, -176, -17309, -10890, -622, -24317, -23625, 1272, -25978, -32768, -1128, 12150, 5474, -15224, 9150, -28175, -2653, -25532, 9813, -3329, -11775, -4006, -1931, -11251, -5997, 3478, -6964]}
---
name: transpose/tflite_micro_int8
op: transpose
params: {perm: [0]}
inputs:
  x: {dtype: int8, shape: [25], scale: 0.02467, zero_point: 127, data: [-117, 74, -37, -5, -76, 48, 40, 127, -13, -118, -97, -61, -31, -59, -72, 23, -128, 85, 127, -124, -92, -111, -14, -42, -63]}
output: {dtype: int8, scale: 0.02467, zero_point: 127}
expect: {dtype: int8, shape: [25], data: [-117, 74, -37, -5, -76, 48, 40, 127, -13, -118, -97, -61, -31, -59, -72, 23, -128, 85, 127, -124, -92, -111, -14, -42, -63]}
