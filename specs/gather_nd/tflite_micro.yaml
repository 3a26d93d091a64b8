# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: gather_nd/tflite_micro_float32
op: gather_nd
inputs:
  x: {dtype: float32, shape: [43], data: [-0.6508, 3.838, 2.066, 5.347, 3.577, 3.986, 5.498, -2.24, 4.173, -0.6194, -1.486, -1.103, 0.2596, -0.2962, -1.688, -0.6196, 3.608, -1.931, 4.048, -3.731, -2.555, -1.184, -2.29, 1.511, -3.437, 3.474, 3.996, 4.226, 0.2251, -1.715, 3.755, 5.636, 2.28, -1.005, 3.801, -0.2557, -3.107, -3.113, 2.435, -0.02247, 5.58, 1.724, 3.166]}
  indices: {dtype: int32, shape: [5, 4, 1], data: [42, 36, 28, 20, 28, 23, 19, 33, 19, 37, 11, 11, 2, 16, 8, 19, 32, 27, 10, 25]}
output: {dtype: float32}
expect: {dtype: float32, shape: [5, 4], data: [3.166, -3.107, 0.2251, -2.555, 0.2251, 1.511, -3.731, -1.005, -3.731, -3.113, -1.103, -1.103, 2.066, 3.608, 4.173, -3.731, 2.28, 4.226, -1.486, 3.474]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: gather_nd/tflite_micro_int8
op: gather_nd
inputs:
  x: {dtype: int8, shape: [32], scale: 0.05377, zero_point: -53, data: [53, 115, 102, -56, 63, 13, -83, -26, -4, 107, -67, -39, 112, 95, 63, 40, -114, 9, 36, -15, 68, -55, 39, -128, 74, 127, 63, -21, -55, -2, -50, -122]}
  indices: {dtype: int32, shape: [5, 1], data: [31, 8, 25, 17, 29]}
output: {dtype: int8, scale: 0.05377, zero_point: -53}
expect: {dtype: int8, shape: [5], data: [-122, -4, 127, 9, -2]}
