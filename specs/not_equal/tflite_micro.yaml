# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: not_equal/tflite_micro_float32_to_bool
op: not_equal
inputs:
  a: {dtype: float32, shape: [1, 1, 1, 2, 9], data: [0.2986, 0.2986, -0.2986, 0.8957, 0.2986, 0.2986, 0.8957, -0.29860002, 0.2986, 0.8957, -0.2986, -0.2986, -0.2986, -0.29860002, 0.2986, 0.2986, -0.29860002, 0.8957]}
  b: {dtype: float32, shape: [1, 1, 1, 2, 9], data: [-0.29860002, 0.8957, -0.2986, 0.2986, -0.2986, -0.2986, 0.8957, 0.2986, -0.2986, 0.2986, -0.2986, 0.8957, 0.2986, 0.29860002, 0.8957, -0.2986, -0.2986, -0.2986]}
output: {dtype: bool}
expect: {dtype: bool, shape: [1, 1, 1, 2, 9], data: [true, true, false, true, true, true, false, true, true, true, false, true, true, true, true, true, true, true]}
---
name: not_equal/tflite_micro_int32_to_bool
op: not_equal
inputs:
  a: {dtype: int32, shape: [1, 3, 3, 2, 1], data: [-77, -77, 1, 0, 1, 0, 77, 0, -77, 77, 77, 0, -77, 0, 77, -77, 77, -77]}
  b: {dtype: int32, shape: [1, 3, 3, 2, 1], data: [0, 77, 77, 0, 0, 77, -77, 0, 0, 0, 77, 0, 78, 1, 0, -77, 0, 77]}
output: {dtype: bool}
expect: {dtype: bool, shape: [1, 3, 3, 2, 1], data: [true, true, true, false, true, true, true, false, true, true, false, false, true, true, true, false, true, true]}
---
name: not_equal/tflite_micro_int64_to_bool
op: not_equal
inputs:
  a: {dtype: int64, shape: [3, 2, 2, 1], data: [78, 1, 78, 77, 77, 77, -77, -77, 77, -77, -77, 77]}
  b: {dtype: int64, shape: [3, 1, 2, 1], data: [0, 1, -77, 77, 1, 0]}
output: {dtype: bool}
expect: {dtype: bool, shape: [3, 2, 2, 1], data: [true, false, true, true, true, false, false, true, true, true, true, true]}
---
name: not_equal/tflite_micro_int8_to_bool
op: not_equal
params: {arithmetic: integer}
inputs:
  a: {dtype: int8, shape: [], scale: 0.015625, zero_point: 0, data: [0]}
  b: {dtype: int8, shape: [9], scale: 0.0625, zero_point: 23, data: [15, 15, 15, 32, 31, 15, 31, 23, 31]}
output: {dtype: bool}
expect: {dtype: bool, shape: [9], data: [true, true, true, true, true, true, true, false, true]}
