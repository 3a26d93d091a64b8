# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: batch_matmul/tflite_micro_float32
op: batch_matmul
inputs:
  a: {dtype: float32, shape: [2, 2, 4], data: [-0.4434, 1.909, 3.383, 1.996, 2.733, 3.451, -0.8325, 2.31, 0.6069, -1.189, 3.382, -1.362, 3.433, 1.061, -0.151, -1.422]}
  b: {dtype: float32, shape: [2, 4, 4], data: [-0.3906, -1.03, -1.267, -1.907, -1.571, -1.883, 0.6822, -3.457, -0.4052, -1.212, -0.6361, -3.427, -1.854, -3.514, -2.561, -0.9707, -0.557, -3.286, 0.4116, -3.388, -0.5774, -0.2005, -2.035, 1.169, -0.2556, 0.3238, 0.1873, -0.6621, 0.8701, 0.9745, -2.866, -3.316]}
output: {dtype: float32}
expect: {dtype: float32, shape: [2, 2, 4], data: [-7.8972225, -14.252085, -5.399575, -19.284908, -10.434441, -16.421574, -6.494796, -16.531277, -1.70103, -1.9880562, 7.2063556, -1.1689491, -3.723489, -12.928202, 3.3010573, -5.575366]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: batch_matmul/tflite_micro_int16
op: batch_matmul
inputs:
  a: {dtype: int16, shape: [2, 2, 1], scale: 6.155e-05, zero_point: 0, data: [-2417, 823, 11436, -102]}
  b: {dtype: int16, shape: [2, 1, 1], scale: 8.477e-05, zero_point: 0, data: [18291, 14885]}
output: {dtype: int16, scale: 3.052e-05, zero_point: 0}
expect: {dtype: int16, shape: [2, 2, 1], data: [-7558, 2573, 29101, -260]}
---
name: batch_matmul/tflite_micro_int8
op: batch_matmul
params: {transpose_a: true}
inputs:
  a: {dtype: int8, shape: [2, 1, 3], scale: 0.02941, zero_point: 0, data: [70, 98, 70, 35, -50, 43]}
  b: {dtype: int8, shape: [1, 1, 1], scale: 0.0216, zero_point: -63, data: [-76]}
output: {dtype: int8, scale: 0.007874, zero_point: 0}
expect: {dtype: int8, shape: [2, 3, 1], data: [-73, -103, -73, -37, 53, -45]}
---
name: batch_matmul/tflite_micro_int8_2
op: batch_matmul
params: {transpose_a: true, transpose_b: true}
inputs:
  a: {dtype: int8, shape: [2, 1, 3], scale: 0.01325, zero_point: -64, data: [-7, -30, 87, 90, 63, 116]}
  b: {dtype: int8, shape: [1, 4, 1], scale: 0.009823, zero_point: -128, data: [87, -52, -60, -112]}
output: {dtype: int8, scale: 0.007843, zero_point: 3}
expect: {dtype: int8, shape: [2, 3, 4], data: [127, 75, 67, 18, 124, 46, 41, 12, 127, 127, 127, 43, 127, 127, 127, 44, 127, 127, 127, 37, 127, 127, 127, 51]}
