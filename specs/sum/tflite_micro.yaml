# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: sum/tflite_micro_float32
op: sum
params: {axes: [2]}
inputs:
  x: {dtype: float32, shape: [2, 4, 6], data: [-0.6321, -4.055, 1.669, 1.595, 2.055, -0.2909, -6.753, -1.738, -2.478, 1.592, -4.06, 1.011, -5.044, -1.523, -5.423, -6.275, 2.132, -4.136, -2.504, -0.368, -2.945, -6.368, -1.866, -0.3921, -2.008, -3.871, -1.431, -1.442, -6.146, -1.849, -0.1699, -4.384, 1.834, -0.97, -5.657, -0.07135, 1.538, -4.468, -4.169, -4.387, 0.181, 0.412, 0.3393, 1.239, -2.44, -2.719, -3.108, -3.376]}
output: {dtype: float32}
expect: {dtype: float32, shape: [2, 4], data: [0.34100032, -12.426001, -20.269, -14.4431, -16.747, -9.41825, -10.893001, -10.0647]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: sum/tflite_micro_int16
op: sum
params: {axes: [1], keep_dims: true, arithmetic: integer}
inputs:
  x: {dtype: int16, shape: [4, 9], scale: 0.0002066, zero_point: 0, data: [27061, -12816, 14229, 15210, -2071, 12451, -4470, -9075, 25003, -15908, -1174, 32767, -5979, 12265, 7787, 10809, 21183, -3610, -2034, -13577, 23776, 6744, 2196, 24424, -14918, 32759, 23826, 7202, 2860, 17229, -4203, -5827, 11263, 28230, 7011, 27164]}
output: {dtype: int16, scale: 0.0007453, zero_point: 0}
expect: {dtype: int16, shape: [4, 1], data: [18163, 16117, 23062, 25206]}
---
name: sum/tflite_micro_int8
op: sum
params: {axes: [1], arithmetic: integer}
inputs:
  x: {dtype: int8, shape: [4, 2], scale: 0.01338, zero_point: 127, data: [-78, -128, -75, 127, -91, -77, 115, 19]}
output: {dtype: int8, scale: 0.063, zero_point: 0}
expect: {dtype: int8, shape: [4], data: [-98, -43, -90, -26]}
