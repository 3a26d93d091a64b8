# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: sub/tflite_micro_float32
op: sub
params: {activation: relu}
inputs:
  a: {dtype: float32, shape: [16], data: [2.711, 3.029, -0.3089, 3.727, 2.894, -0.09698, 1.896, 2.095, 4.01, -0.7406, 2.244, 1.96, -1.773, 1.691, 2.837, 3.214]}
  b: {dtype: float32, shape: [1], data: [-2.729]}
output: {dtype: float32}
expect: {dtype: float32, shape: [16], data: [5.44, 5.7580004, 2.4201002, 6.4560003, 5.623, 2.63202, 4.625, 4.8240004, 6.7390003, 1.9884001, 4.973, 4.689, 0.9560001, 4.42, 5.566, 5.943]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: sub/tflite_micro_int16
op: sub
params: {activation: relu_n1_to_1}
inputs:
  a: {dtype: int16, shape: [32], scale: 9.548058e-05, zero_point: 0, data: [-4276, -1892, 13701, -1634, -1576, 30674, 20223, 18389, 20282, -4763, -4848, -4636, 28760, -1641, 13109, 19850, 7440, -9551, 17489, 32767, 9618, -3275, 23737, 27144, 3722, -1278, 23667, 21874, 30097, -2255, 21585, 17979]}
  b: {dtype: int16, shape: [], scale: 5.803637e-05, zero_point: 0, data: [3705]}
output: {dtype: int16, scale: 5.7968664e-05, zero_point: 0}
expect: {dtype: int16, shape: [32], data: [-10752, -6826, 17251, -6401, -6305, 17251, 17251, 17251, 17251, -11554, -11695, -11345, 17251, -6412, 17251, 17251, 8545, -17251, 17251, 17251, 12133, -9104, 17251, 17251, 2421, -5814, 17251, 17251, 17251, -7424, 17251, 17251]}
---
name: sub/tflite_micro_int32
op: sub
params: {activation: relu}
inputs:
  a: {dtype: int32, shape: [1, 1], data: [-89]}
  b: {dtype: int32, shape: [3, 16], data: [6139, 221, -122, 503, 7116, 1383, -54, 16168, 1707, 405, -490, -321, 19093, 6116, -13671, 9002, 1243, -16205, 6654, 198, -362, 650, -909, -259, 22326, 2301, 18737, -3613, 1847, 134, -200, 164, -861, -290, 3691, -427, 175, -1608, -358, 7692, 11, 21251, -862, -4484, -8033, 1436, -10217, -629]}
output: {dtype: int32}
expect: {dtype: int32, shape: [3, 16], data: [0, 0, 33, 0, 0, 0, 0, 0, 0, 0, 401, 232, 0, 0, 13582, 0, 0, 16116, 0, 0, 273, 0, 820, 170, 0, 0, 0, 3524, 0, 0, 111, 0, 772, 201, 0, 338, 0, 1519, 269, 0, 0, 0, 773, 4395, 7944, 0, 10128, 540]}
---
name: sub/tflite_micro_int8
op: sub
params: {activation: relu}
inputs:
  a: {dtype: int8, shape: [3, 2, 2], scale: 0.03466, zero_point: 0, data: [-40, 105, -33, 98, 84, -52, 97, 127, 20, 36, 79, 79]}
  b: {dtype: int8, shape: [3, 1, 2], scale: 0.02097, zero_point: 127, data: [-119, 12, -95, 34, -31, -6]}
output: {dtype: int8, scale: 0.05958, zero_point: 0}
expect: {dtype: int8, shape: [3, 2, 2], data: [63, 102, 67, 97, 127, 2, 127, 107, 67, 68, 102, 93]}
