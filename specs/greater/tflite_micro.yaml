# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: greater/tflite_micro_float32_to_bool
op: greater
inputs:
  a: {dtype: float32, shape: [3, 1, 3, 2, 1], data: [2.518, -0.83930004, 2.518, 2.5180001, 0.8393, 0.8393, 2.518, 2.518, -0.8393, 2.518, 2.518, -0.8393, 0.8393, -0.83930004, 0.83930004, -0.8393, -0.8393, 2.5180001]}
  b: {dtype: float32, shape: [3, 1, 3, 2, 1], data: [-0.8393, 2.518, -0.8393, 0.8393, 2.5180001, 2.5180001, -0.8393, 0.8393, 0.8393, 2.518, 0.8393, 2.5180001, 2.5180001, 2.518, 0.83930004, -0.8393, -0.8393, 2.518]}
output: {dtype: bool}
expect: {dtype: bool, shape: [3, 1, 3, 2, 1], data: [true, false, true, true, false, false, true, true, false, false, true, false, false, false, false, false, false, true]}
---
name: greater/tflite_micro_int64_to_bool
op: greater
inputs:
  a: {dtype: int64, shape: [1], data: [0]}
  b: {dtype: int64, shape: [28], data: [-77, 77, 77, 0, 77, 77, 77, -76, 0, 77, -77, 0, 0, -77, 77, -77, 78, 77, -77, -77, -77, 77, 77, -77, -76, -77, -77, -77]}
output: {dtype: bool}
expect: {dtype: bool, shape: [28], data: [true, false, false, false, false, false, false, true, false, false, true, false, false, true, false, true, false, false, true, true, true, false, false, true, true, true, true, true]}
---
name: greater/tflite_micro_int8_to_bool
op: greater
params: {arithmetic: integer}
inputs:
  a: {dtype: int8, shape: [2, 1, 2, 3], scale: 0.03125, zero_point: 0, data: [0, -16, 16, -15, 0, -16, 16, 17, 0, -16, -16, 17]}
  b: {dtype: int8, shape: [2, 1, 2, 3], scale: 0.0625, zero_point: -128, data: [-128, -128, -128, -128, -120, -128, -128, -120, -120, -120, -120, -120]}
output: {dtype: bool}
expect: {dtype: bool, shape: [2, 1, 2, 3], data: [false, false, true, false, false, false, true, true, false, false, false, true]}
