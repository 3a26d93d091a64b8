# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: transpose_conv2d/tflite_micro_float32
op: transpose_conv2d
params: {output_size: [1, 1], padding: same, activation: relu_n1_to_1}
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 2], data: [13.05, 12.59]}
  weights: {dtype: float32, shape: [13, 1, 2, 2], data: [0.04555, -0.03264, -0.05801, -0.1901, 0.1155, 0.1707, 0.1223, 0.1503, 0.09817, 0.1934, 0.1575, 0.02285, 0.04625, 0.159, -0.07741, 0.007764, 0.009675, 0.009585, 0.01193, -0.1387, 0.2049, 0.09177, 0.08572, -0.001491, 0.02496, 0.1306, -0.1555, 0.07202, 0.1, -0.04838, 0.05358, -0.04307, 0.1433, -0.1555, 0.1462, -0.1548, -0.0507, 0.1284, 0.1694, -0.1375, -0.008733, -0.02772, 0.1363, -0.1778, -0.09168, 0.06803, 0.009578, 0.005848, 0.08482, 0.0335, 0.01453, -0.179]}
  bias: {dtype: float32, shape: [13], data: [0.3938, -0.3346, -0.399, 0.3526, -1.176, 0.766, -1.212, 1.629, 0.4047, -0.3651, -2.13, 1.754, -0.5069]}
output: {dtype: float32}
expect: {dtype: float32, shape: [1, 1, 1, 13], data: [0.57728994, 1.0, 1.0, 1.0, -0.9290661, 1.0, 0.75798213, 1.0, 0.31702003, 0.589821, -1.0, 1.0, 1.0]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: transpose_conv2d/tflite_micro_int16
op: transpose_conv2d
params: {output_size: [1, 1], stride: [3, 3], padding: same}
inputs:
  x: {dtype: int16, shape: [2, 1, 1, 1], scale: 0.0001037, zero_point: 0, data: [-5751, 12079]}
  weights: {dtype: int8, shape: [10, 4, 2, 1], scale: 0.003142, zero_point: 0, data: [-98, -32, 124, 112, 12, -76, -111, 112, 40, -55, -87, -53, -70, -99, -54, -39, -85, 5, 104, 46, -89, -113, 11, 0, 13, -101, 29, -72, 2, -19, 51, -64, 53, -85, -103, 38, 0, 22, 3, 52, 37, 91, 76, 70, 63, 95, 19, 16, 77, -19, -58, 111, -87, -28, 57, -32, -101, 122, 96, -20, -97, 45, -125, 124, -70, -109, -54, 115, -10, -111, -102, 108, 86, -77, -71, -58, 59, -61, -12, 121]}
output: {dtype: int16, scale: 1.045e-05, zero_point: 0}
expect: {dtype: int16, shape: [2, 1, 1, 10], data: [-22235, 15600, -18649, -5200, 18469, -13628, 10400, -17214, 9683, 12731, 32767, -32766, 32767, 10922, -32768, 28623, -21844, 32767, -20337, -26740]}
---
name: transpose_conv2d/tflite_micro_int8
op: transpose_conv2d
params: {output_size: [3, 1], stride: [2, 1]}
inputs:
  x: {dtype: int8, shape: [1, 2, 1, 4], scale: 0.01748, zero_point: -37, data: [25, -101, -22, -128, -98, 127, -127, -66]}
  weights: {dtype: int8, shape: [4, 1, 1, 4], scale: 0.002315, zero_point: 0, data: [-56, 112, 70, 63, -3, 43, 7, 62, 21, -59, -83, 36, -93, -1, 118, -121]}
  bias: {dtype: int32, shape: [4], data: [2309, -3114, -5603, 2781]}
output: {dtype: int8, scale: 0.003404, zero_point: 10}
expect: {dtype: int8, shape: [1, 3, 1, 4], data: [-128, -128, -50, 127, 37, -27, -57, 43, 127, 30, -110, 24]}
