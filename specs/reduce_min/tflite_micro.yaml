# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: reduce_min/tflite_micro_bool
op: reduce_min
params: {axes: [-1]}
inputs:
  x: {dtype: bool, shape: [6, 5], data: [true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false]}
output: {dtype: bool}
expect: {dtype: bool, shape: [6], data: [true, true, true, true, true, false]}
---
name: reduce_min/tflite_micro_float32
op: reduce_min
params: {axes: [1, -2]}
inputs:
  x: {dtype: float32, shape: [3, 1, 2, 3], data: [3.9, -0.4417, 1.556, -3.471, -0.8835, 0.5353, -2.514, -0.282, -0.8812, -2.519, 0.8829, 0.7993, 1.107, 3.038, 3.465, -0.852, -3.64, -4.0]}
output: {dtype: float32}
expect: {dtype: float32, shape: [3, 3], data: [-3.471, -0.8835, 0.5353, -2.519, -0.282, -0.8812, -0.852, -3.64, -4.0]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: reduce_min/tflite_micro_int8
op: reduce_min
params: {axes: [1]}
inputs:
  x: {dtype: int8, shape: [6, 5], scale: 0.03474, zero_point: 112, data: [82, 105, 53, 25, 90, 68, 111, 102, 122, 68, 119, 119, 11, 105, 86, 126, 29, 121, 28, 88, 126, 110, 96, 80, 125, 37, 13, 111, 26, -128]}
output: {dtype: int8, scale: 0.03474, zero_point: 112}
expect: {dtype: int8, shape: [6], data: [25, 68, 11, 28, 80, -128]}
