# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: leaky_relu/tflite_micro_float32
op: leaky_relu
params: {alpha: 0.2765}
inputs:
  x: {dtype: float32, shape: [8], data: [-3.87, 1.596, -5.924, 0.2121, -1.598, -2.693, 0.1102, 4.858]}
output: {dtype: float32}
expect: {dtype: float32, shape: [8], data: [-1.0700549, 1.596, -1.6379858, 0.2121, -0.441847, -0.7446145, 0.1102, 4.858]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: leaky_relu/tflite_micro_int16
op: leaky_relu
params: {alpha: 0.2153}
inputs:
  x: {dtype: int16, shape: [2, 19], scale: 0.0001754, zero_point: 0, data: [5161, -5651, -2397, -13799, -14721, 3590, 12402, -6967, 2249, 15163, 12157, 5266, -9113, 11822, -6129, 6425, -14013, -3248, 13187, 11938, -13849, 2426, -6948, -15016, 7971, 13234, -7171, 13957, 929, -7277, -14193, 9900, -14577, 10967, 4841, -14903, 2831, 1390]}
output: {dtype: int16, scale: 7.5422e-05, zero_point: 0}
expect: {dtype: int16, shape: [2, 19], data: [12002, -2829, -1200, -6909, -7371, 8349, 28842, -3488, 5230, 32767, 28272, 12247, -4563, 27493, -3069, 14942, -7016, -1626, 30667, 27763, -6934, 5642, -3479, -7518, 18537, 30777, -3591, 32458, 2160, -3644, -7106, 23023, -7299, 25505, 11258, -7462, 6584, 3233]}
---
name: leaky_relu/tflite_micro_int8
op: leaky_relu
params: {alpha: 0.2799}
inputs:
  x: {dtype: int8, shape: [1, 2, 1, 3, 2], scale: 0.05755, zero_point: 0, data: [88, -50, -34, -76, 117, 127, 69, -73, 36, 108, -12, 115]}
output: {dtype: int8, scale: 0.02641, zero_point: -128}
expect: {dtype: int8, shape: [1, 2, 1, 3, 2], data: [64, -128, -128, -128, 127, 127, 22, -128, -50, 107, -128, 123]}
