# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: arg_min/tflite_micro_float32_to_int32
op: arg_min
params: {axis: 1}
inputs:
  x: {dtype: float32, shape: [6, 5], data: [2.747, 2.733, 3.69, 3.029, 3.323, 3.06, 1.04, 0.7832, 0.9831, 1.688, 2.98, 2.811, 3.703, 2.585, 2.828, 2.732, 3.211, 3.841, 1.734, 2.955, 1.565, 3.572, 2.284, 3.26, 1.44, 3.665, 2.838, 3.86, 2.0, -4.0]}
output: {dtype: int32}
expect: {dtype: int32, shape: [6], data: [1, 2, 3, 3, 4, 4]}
---
name: arg_min/tflite_micro_int8_to_int32
op: arg_min
params: {axis: 2}
inputs:
  x: {dtype: int8, shape: [3, 3, 3, 1], scale: 0.02619, zero_point: -22, data: [79, 42, 115, 55, 8, -86, 8, 11, -21, 11, -123, -10, -80, 107, -96, -30, 82, 33, 56, 123, 92, -10, 66, 59, 97, 31, -128]}
output: {dtype: int32}
expect: {dtype: int32, shape: [3, 3, 1], data: [1, 2, 2, 1, 2, 0, 0, 0, 2]}
