# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: clamp/tflite_micro_float32
op: clamp
params: {min: 0, max: 6}
inputs:
  x: {dtype: float32, shape: [25], data: [2.928, -0.5301, -2.044, -3.39, -0.3466, -1.279, 6.605, 0.9612, -2.674, 7.274, 1.273, 4.051, -2.011, -0.2406, -0.2438, 1.083, -2.991, 7.639, -2.473, 0.2661, 6.816, -0.5299, 5.004, 7.233, 6.743]}
output: {dtype: float32}
expect: {dtype: float32, shape: [25], data: [2.928, 0.0, 0.0, 0.0, 0.0, 0.0, 6.0, 0.9612, 0.0, 6.0, 1.273, 4.051, 0.0, 0.0, 0.0, 1.083, 0.0, 6.0, 0.0, 0.2661, 6.0, 0.0, 5.004, 6.0, 6.0]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: clamp/tflite_micro_int16
op: clamp
params: {min: 0}
inputs:
  x: {dtype: int16, shape: [1, 1, 2, 2, 4], scale: 0.0002804, zero_point: 0, data: [30692, 1855, 27529, -3531, -15708, 26113, 32767, -5376, 24417, 16080, 19901, 5121, 3345, -882, 5516, 16136]}
output: {dtype: int16, scale: 0.0002804, zero_point: 0}
expect: {dtype: int16, shape: [1, 1, 2, 2, 4], data: [30692, 1855, 27529, 0, 0, 26113, 32767, 0, 24417, 16080, 19901, 5121, 3345, 0, 5516, 16136]}
---
name: clamp/tflite_micro_int8
op: clamp
params: {min: 0, max: 6}
inputs:
  x: {dtype: int8, shape: [42], scale: 0.02116, zero_point: -128, data: [-121, 28, 106, -101, 6, -48, 53, -26, 71, 23, 118, -41, -42, -2, -31, -30, -128, -54, 127, 113, -9, -30, -103, -26, -122, -111, -37, 100, 120, -82, -100, -89, 108, 18, 71, 95, 31, 117, 20, -77, -104, -9]}
output: {dtype: int8, scale: 0.02116, zero_point: -128}
expect: {dtype: int8, shape: [42], data: [-121, 28, 106, -101, 6, -48, 53, -26, 71, 23, 118, -41, -42, -2, -31, -30, -128, -54, 127, 113, -9, -30, -103, -26, -122, -111, -37, 100, 120, -82, -100, -89, 108, 18, 71, 95, 31, 117, 20, -77, -104, -9]}
