# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: fully_connected/tflite_micro_float32
op: fully_connected
params: {transpose_weights: true, activation: relu6}
inputs:
  x: {dtype: float32, shape: [2, 1, 1], data: [14.87, -2.222]}
  weights: {dtype: float32, shape: [4, 1], data: [0.07536, -0.5283, -0.2015, -0.5515]}
  bias: {dtype: float32, shape: [4], data: [1.822, 1.793, 2.655, 3.39]}
output: {dtype: float32}
expect: {dtype: float32, shape: [2, 4], data: [2.942603, 0.0, 0.0, 0.0, 1.6545501, 2.9668825, 3.102733, 4.615433]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: fully_connected/tflite_micro_int16
op: fully_connected
params: {transpose_weights: true}
inputs:
  x: {dtype: int16, shape: [3, 3], scale: 0.0001147, zero_point: 0, data: [28064, -8660, -13590, 18260, 32767, 12445, 9144, 30634, 6408]}
  weights: {dtype: int8, shape: [3, 3], scale: 0.003267, zero_point: 0, data: [121, -8, 125, 126, -36, -58, 6, 125, -1]}
output: {dtype: int16, scale: 4.825e-05, zero_point: 0}
expect: {dtype: int16, shape: [3, 3], data: [13717, 32767, -6994, 27205, 3101, 32564, 12910, -2503, 30115]}
---
name: fully_connected/tflite_micro_int8
op: fully_connected
params: {transpose_weights: true}
inputs:
  x: {dtype: int8, shape: [5, 1], scale: 0.02183, zero_point: 70, data: [114, 24, -31, -67, 26]}
  weights: {dtype: int4, shape: [3, 1], scale: 0.07859, zero_point: 0, data: [3, -5, 4]}
output: {dtype: int8, scale: 0.006163, zero_point: -14}
expect: {dtype: int8, shape: [5, 3], data: [23, -75, 35, -53, 50, -65, -99, 127, -127, -128, 127, -128, -51, 47, -63]}
