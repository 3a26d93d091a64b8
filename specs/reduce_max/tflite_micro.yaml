# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: reduce_max/tflite_micro_float32
op: reduce_max
params: {axes: [-3, 2], keep_dims: true}
inputs:
  x: {dtype: float32, shape: [2, 1, 3, 3], data: [1.471, 3.665, -1.218, -2.344, -3.988, -3.647, -3.735, -1.42, 3.43, -0.8925, -1.037, 3.004, 3.009, 3.77, 1.943, -1.703, 2.356, 4.0]}
output: {dtype: float32}
expect: {dtype: float32, shape: [2, 1, 1, 3], data: [1.471, 3.665, 3.43, 3.009, 3.77, 4.0]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: reduce_max/tflite_micro_int8
op: reduce_max
params: {axes: [1]}
inputs:
  x: {dtype: int8, shape: [6, 5], scale: 0.03474, zero_point: 112, data: [-83, -106, -54, -26, -91, -69, -112, -103, -123, -69, -120, -120, -12, -106, -87, -127, -30, -122, -29, -89, -127, -111, -97, -81, -126, -38, -14, -112, -27, 127]}
output: {dtype: int8, scale: 0.03474, zero_point: 112}
expect: {dtype: int8, shape: [6], data: [-26, -69, -12, -29, -81, 127]}
