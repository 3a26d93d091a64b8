# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: greater_equal/tflite_micro_float32_to_bool
op: greater_equal
inputs:
  a: {dtype: float32, shape: [2, 3, 2, 1], data: [1.966, -0.6554, 0.6554, 0.6554, 1.966, 0.6554, 0.6554, -0.6554, 1.966, 0.6554, 0.65540004, 0.6554]}
  b: {dtype: float32, shape: [2, 3, 2, 4], data: [0.6554, -0.65540004, -0.65540004, 0.65540004, -0.6554, -0.6554, 1.966, -0.6554, -0.6554, -0.65540004, 0.6554, 0.6554, 0.6554, -0.65540004, 0.6554, 1.966, 0.6554, 0.6554, -0.6554, 1.9660001, -0.6554, -0.6554, 0.6554, 0.6554, 0.6554, 0.6554, -0.6554, -0.65540004, 1.966, 0.6554, -0.6554, 1.966, -0.6554, 1.966, 0.6554, 0.6554, 0.6554, 1.9660001, 1.966, -0.6554, -0.6554, -0.6554, 1.966, 0.65540004, 1.966, 1.966, 0.6554, -0.6554]}
output: {dtype: bool}
expect: {dtype: bool, shape: [2, 3, 2, 4], data: [true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, false, true, true, true, false, true, true, true, true, true, true, true, true, false, false, true, false, true, true, true, true, true, false, false, true, true, true, false, true, false, false, true, true]}
---
name: greater_equal/tflite_micro_int64_to_bool
op: greater_equal
inputs:
  a: {dtype: int64, shape: [25], data: [-9223372032559808512, 9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808512, 0, 0, 0, 1, -9223372032559808512, -9223372032559808512, 1, 0, -9223372032559808511, 1, 9223372032559808512, 0, -9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808511, -9223372032559808512, 0, -9223372032559808512, 9223372032559808513]}
  b: {dtype: int64, shape: [25], data: [-9223372032559808512, 9223372032559808513, 9223372032559808512, 9223372032559808512, 9223372032559808512, -9223372032559808511, 0, 9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808512, 0, 9223372032559808512, 0, -9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, 0, 9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808513, 0, 9223372032559808512]}
output: {dtype: bool}
expect: {dtype: bool, shape: [25], data: [true, false, true, false, false, true, true, false, false, true, true, true, false, false, true, true, true, false, true, false, false, true, false, false, true]}
---
name: greater_equal/tflite_micro_int8_to_bool
op: greater_equal
params: {arithmetic: integer}
inputs:
  a: {dtype: int8, shape: [7], scale: 0.03125, zero_point: 0, data: [0, -16, 0, 17, -16, -16, 0]}
  b: {dtype: int8, shape: [], scale: 0.0625, zero_point: 55, data: [55]}
output: {dtype: bool}
expect: {dtype: bool, shape: [7], data: [true, false, true, true, false, false, true]}
