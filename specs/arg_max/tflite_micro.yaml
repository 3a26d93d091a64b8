# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: arg_max/tflite_micro_float32_to_int32
op: arg_max
params: {axis: 2}
inputs:
  x: {dtype: float32, shape: [2, 1, 3, 7], data: [-3.983, -0.9655, 0.2612, 0.1004, -3.59, -0.2671, 1.887, -1.417, 0.4274, -3.592, -1.679, 1.459, 1.844, 3.093, -3.665, -3.806, -2.103, -0.6784, -3.973, -2.935, 2.951, 0.6056, 3.439, 3.523, -0.7072, -2.811, -0.2754, 0.5872, -0.1417, -1.86, 2.027, -2.628, -3.205, -3.943, -0.9803, -2.917, -3.55, 3.914, -0.1587, -3.351, -0.7727, 4.0]}
output: {dtype: int32}
expect: {dtype: int32, shape: [2, 1, 7], data: [1, 1, 0, 0, 1, 1, 1, 0, 0, 2, 2, 0, 0, 2]}
---
name: arg_max/tflite_micro_int8_to_int32
op: arg_max
params: {axis: 3}
inputs:
  x: {dtype: int8, shape: [3, 1, 3, 2], scale: 0.02707, zero_point: 0, data: [-53, 7, -23, -63, -37, -121, 48, 97, -85, 81, 83, 116, -85, 9, -116, 125, 34, 127]}
output: {dtype: int32}
expect: {dtype: int32, shape: [3, 1, 3], data: [1, 0, 0, 1, 1, 1, 1, 1, 1]}
