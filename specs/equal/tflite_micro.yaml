# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: equal/tflite_micro_float32_to_bool
op: equal
inputs:
  a: {dtype: float32, shape: [1, 2, 2, 2, 4], data: [2.027, 0.6757, 0.6757, -0.67570007, 2.027, -0.67570007, 0.6757, 0.6757, 2.027, 2.0270002, 0.6757, 2.027, 2.027, -0.6757, 0.67570007, 0.6757, -0.6757, 2.027, 0.6757, 2.0270002, 0.6757, 0.6757, -0.6757, 2.027, -0.6757, 2.027, 0.6757, 0.6757, -0.6757, 2.027, 0.6757, 0.6757]}
  b: {dtype: float32, shape: [1, 2, 2, 2, 4], data: [-0.67570007, -0.6757, -0.6757, -0.67570007, 2.027, 0.6757, -0.6757, 2.0270002, 0.67570007, 0.6757, 2.027, 0.6757, -0.6757, 0.67570007, -0.6757, 0.6757, 2.027, 2.027, 2.027, -0.6757, -0.6757, 0.6757, -0.6757, 0.6757, -0.6757, -0.6757, 2.027, -0.6757, 2.027, 0.6757, -0.67570007, 0.6757]}
output: {dtype: bool}
expect: {dtype: bool, shape: [1, 2, 2, 2, 4], data: [false, false, false, true, true, false, false, false, false, false, false, false, false, false, false, true, false, true, false, false, false, true, true, false, true, false, false, false, false, false, false, true]}
---
name: equal/tflite_micro_int32_to_bool
op: equal
inputs:
  a: {dtype: int32, shape: [1], data: [0]}
  b: {dtype: int32, shape: [31], data: [77, 0, -77, 1, 0, 78, 0, 77, -77, 77, 0, 77, 0, 77, -77, 0, 0, 77, 0, -77, 1, -77, 0, 0, 0, 0, -77, -77, -76, 0, 0]}
output: {dtype: bool}
expect: {dtype: bool, shape: [31], data: [false, true, false, false, true, false, true, false, false, false, true, false, true, false, false, true, true, false, true, false, false, false, true, true, true, true, false, false, false, true, true]}
---
name: equal/tflite_micro_int64_to_bool
op: equal
inputs:
  a: {dtype: int64, shape: [26], data: [-77, -77, 1, 77, -77, 77, 78, -76, 77, 77, 78, 78, 0, -77, -77, 77, 78, 0, 1, 0, 77, -76, 0, -77, 77, -77]}
  b: {dtype: int64, shape: [], data: [-77]}
output: {dtype: bool}
expect: {dtype: bool, shape: [26], data: [true, true, false, false, true, false, false, false, false, false, false, false, false, true, true, false, false, false, false, false, false, false, false, true, false, true]}
---
name: equal/tflite_micro_int8_to_bool
op: equal
params: {arithmetic: integer}
inputs:
  a: {dtype: int8, shape: [1], scale: 0.015625, zero_point: 0, data: [0]}
  b: {dtype: int8, shape: [9], scale: 0.0625, zero_point: 127, data: [127, 119, 119, 127, 119, 119, 119, 127, 127]}
output: {dtype: bool}
expect: {dtype: bool, shape: [9], data: [true, false, false, true, false, false, false, true, true]}
