# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: less_equal/tflite_micro_float32_to_bool
op: less_equal
inputs:
  a: {dtype: float32, shape: [1, 1, 2, 2, 7], data: [0.7843001, -0.7843001, 0.7843, -0.7843, -0.7843, -0.7843, -0.7843001, -0.7843, 2.353, 2.353, -0.7843, 0.7843001, -0.7843, 0.7843001, -0.7843, -0.7843, 0.7843001, -0.7843, 2.353, -0.7843, 2.353, 2.353, -0.7843, 2.3530002, -0.7843001, 2.353, -0.7843001, 2.353]}
  b: {dtype: float32, shape: [1, 1, 2, 2, 7], data: [-0.7843, 0.7843, 0.7843, 2.353, 2.353, 0.7843001, -0.7843, 0.7843, -0.7843, -0.7843, 0.7843, 2.353, -0.7843, -0.7843, 0.7843, -0.7843, 2.353, -0.7843, 0.7843, 0.7843, 2.353, 2.353, -0.7843001, -0.7843, 2.353, 2.353, 2.3530002, 2.3530002]}
output: {dtype: bool}
expect: {dtype: bool, shape: [1, 1, 2, 2, 7], data: [false, true, true, true, true, true, true, true, false, false, true, true, true, false, true, true, true, true, false, true, true, true, false, false, true, true, true, true]}
---
name: less_equal/tflite_micro_int32_to_bool
op: less_equal
inputs:
  a: {dtype: int32, shape: [16], data: [1, 1, 77, 78, 77, 0, 77, 1, 77, 0, -77, -76, -77, -77, 0, -77]}
  b: {dtype: int32, shape: [], data: [-76]}
output: {dtype: bool}
expect: {dtype: bool, shape: [16], data: [false, false, false, false, false, false, false, false, false, false, true, true, true, true, false, true]}
---
name: less_equal/tflite_micro_int64_to_bool
op: less_equal
inputs:
  a: {dtype: int64, shape: [1, 2, 1, 2, 5], data: [-77, -76, 0, 0, 77, -77, 77, 78, -77, 0, -77, -77, 1, 0, 78, 77, -77, -76, 0, -77]}
  b: {dtype: int64, shape: [1, 2, 1, 2, 5], data: [0, 0, 1, -77, 0, 0, 77, -77, 78, 0, 77, 0, 78, -77, -77, 77, 0, 77, -77, 77]}
output: {dtype: bool}
expect: {dtype: bool, shape: [1, 2, 1, 2, 5], data: [true, true, true, false, false, true, true, false, true, true, true, true, true, false, false, true, true, true, false, true]}
---
name: less_equal/tflite_micro_int8_to_bool
op: less_equal
params: {arithmetic: integer}
inputs:
  a: {dtype: int8, shape: [28], scale: 0.015625, zero_point: 127, data: [95, 95, 127, 127, 95, 127, 127, 95, 127, 127, 95, 127, 127, 95, 95, 95, 127, 127, 127, 127, 95, 127, 127, 127, 127, 127, 127, 95]}
  b: {dtype: int8, shape: [], scale: 0.0625, zero_point: -70, data: [-78]}
output: {dtype: bool}
expect: {dtype: bool, shape: [28], data: [true, true, false, false, true, false, false, true, false, false, true, false, false, true, true, true, false, false, false, false, true, false, false, false, false, false, false, true]}
