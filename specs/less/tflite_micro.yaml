# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: less/tflite_micro_float32_to_bool
op: less
inputs:
  a: {dtype: float32, shape: [], data: [-0.29]}
  b: {dtype: float32, shape: [39], data: [0.29, -0.29, -0.29, 0.87, 0.29000002, 0.87, 0.29, 0.87, 0.29, 0.87000006, -0.29, 0.87, -0.29, 0.29, -0.29, 0.29, -0.29000002, -0.29, -0.29, -0.29, 0.29, 0.29000002, 0.29, 0.29, 0.29, 0.29000002, 0.29, 0.29, -0.29, 0.29, 0.87, -0.29, 0.29, 0.87, 0.87, -0.29, 0.29, 0.29, 0.29]}
output: {dtype: bool}
expect: {dtype: bool, shape: [39], data: [true, false, false, true, true, true, true, true, true, true, false, true, false, true, false, true, false, false, false, false, true, true, true, true, true, true, true, true, false, true, true, false, true, true, true, false, true, true, true]}
---
name: less/tflite_micro_int32_to_bool
op: less
inputs:
  a: {dtype: int32, shape: [39], data: [77, 0, 77, 78, 77, 0, 78, 77, 1, 0, 0, -76, 0, -77, -77, 77, -77, 0, 0, -77, 78, -76, 0, 77, -77, 0, -76, -77, 77, 77, -77, -77, 0, -77, 77, 0, 77, -77, -77]}
  b: {dtype: int32, shape: [1], data: [-76]}
output: {dtype: bool}
expect: {dtype: bool, shape: [39], data: [false, false, false, false, false, false, false, false, false, false, false, false, false, true, true, false, true, false, false, true, false, false, false, false, true, false, false, true, false, false, true, true, false, true, false, false, false, true, true]}
---
name: less/tflite_micro_int64_to_bool
op: less
inputs:
  a: {dtype: int64, shape: [1, 1, 1, 2, 16], data: [1, -76, -76, 0, 77, -77, -77, 0, 1, 77, -77, 0, 78, -76, -77, 77, -77, -77, -77, -77, 78, 77, 78, 77, -77, 77, -77, 0, -77, 0, 77, -76]}
  b: {dtype: int64, shape: [1, 1, 1, 2, 16], data: [77, 77, 0, 0, 0, 0, 1, -77, 77, 77, 1, -77, 77, -76, 0, -77, -77, 0, 77, 0, 77, 77, -77, -76, -77, -77, 78, 77, 77, -77, 0, 0]}
output: {dtype: bool}
expect: {dtype: bool, shape: [1, 1, 1, 2, 16], data: [true, true, true, false, false, true, true, false, true, false, true, false, false, false, true, false, false, true, true, true, false, false, false, false, false, false, true, true, true, false, false, true]}
---
name: less/tflite_micro_int8_to_bool
op: less
params: {arithmetic: integer}
inputs:
  a: {dtype: int8, shape: [], scale: 0.015625, zero_point: 0, data: [1]}
  b: {dtype: int8, shape: [3, 1, 3, 2], scale: 0.0625, zero_point: 48, data: [48, 40, 56, 40, 57, 48, 40, 48, 40, 48, 49, 40, 56, 48, 56, 49, 40, 56]}
output: {dtype: bool}
expect: {dtype: bool, shape: [3, 1, 3, 2], data: [false, false, true, false, true, false, false, false, false, false, true, false, true, false, true, true, false, true]}
