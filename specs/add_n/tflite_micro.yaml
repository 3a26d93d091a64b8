# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: add_n/tflite_micro_float32
op: add_n
inputs:
  x0: {dtype: float32, shape: [1, 1, 1, 2, 3], data: [-1.062, 3.863, 4.213, 1.14, 0.03391, 3.226]}
  x1: {dtype: float32, shape: [1, 1, 1, 2, 3], data: [-1.447, -1.619, 2.775, -0.03375, 1.293, -2.247]}
  x2: {dtype: float32, shape: [1, 1, 1, 2, 3], data: [0.8945, -0.5602, 0.4009, -1.664, 2.393, 2.5]}
  x3: {dtype: float32, shape: [1, 1, 1, 2, 3], data: [4.007, 0.3929, 1.139, -0.3324, 1.089, -0.8173]}
  x4: {dtype: float32, shape: [1, 1, 1, 2, 3], data: [2.73, 2.163, 1.955, -1.769, 1.197, 0.1013]}
  x5: {dtype: float32, shape: [1, 1, 1, 2, 3], data: [-0.9682, 2.21, 3.024, -2.181, -0.5885, -1.47]}
  x6: {dtype: float32, shape: [1, 1, 1, 2, 3], data: [-1.532, -0.9444, 1.645, 3.677, 2.389, 0.2192]}
  x7: {dtype: float32, shape: [1, 1, 1, 2, 3], data: [-0.7932, 3.517, -1.775, -1.43, -0.6683, 3.046]}
  x8: {dtype: float32, shape: [1, 1, 1, 2, 3], data: [3.706, 4.198, 3.754, 4.111, 2.463, 0.08504]}
  x9: {dtype: float32, shape: [1, 1, 1, 2, 3], data: [0.05203, -0.6872, 3.611, 2.648, -0.4504, -0.2038]}
output: {dtype: float32}
expect: {dtype: float32, shape: [1, 1, 1, 2, 3], data: [5.58713, 12.533101, 20.7419, 4.1658506, 9.150709, 4.43944]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: add_n/tflite_micro_int8
op: add_n
inputs:
  x0: {dtype: int8, shape: [2, 1, 3, 1], scale: 0.02372, zero_point: -36, data: [115, -20, 20, -69, -35, 113]}
  x1: {dtype: int8, shape: [2, 1, 3, 1], scale: 0.02372, zero_point: -36, data: [-116, -111, 120, -124, -55, -14]}
output: {dtype: int8, scale: 0.02564, zero_point: -128}
expect: {dtype: int8, shape: [2, 1, 3, 1], data: [-29, -128, 101, -128, -111, 63]}
