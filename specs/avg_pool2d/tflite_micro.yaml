# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: avg_pool2d/tflite_micro_float32
op: avg_pool2d
params: {window: [3, 2], stride: [2, 1], padding: same}
inputs:
  x: {dtype: float32, shape: [1, 4, 3, 4], data: [-5.851, -3.012, -2.307, -3.476, -7.159, -4.612, -2.606, -3.077, -5.04, -4.136, -0.8967, -4.811, -7.156, -3.026, -2.867, -5.12, -7.228, -4.699, -2.765, -4.082, -5.354, -3.773, -2.716, -4.882, -7.613, -2.523, -2.095, -3.79, -6.85, -5.444, -2.214, -4.602, -7.092, -4.782, -2.442, -4.157, -5.824, -4.39, -2.726, -4.739, -6.339, -2.713, -1.131, -3.688, -6.61, -4.598, -2.472, -4.194]}
output: {dtype: float32}
expect: {dtype: float32, shape: [1, 2, 3, 4], data: [-6.9761662, -3.886, -2.4756668, -4.0245, -6.453833, -4.5743337, -2.2732832, -4.2685, -5.8286667, -4.2303333, -2.0182333, -4.616667, -6.6565, -3.7675002, -2.0415, -4.20475, -6.72275, -4.38425, -2.06475, -4.16025, -6.851, -4.69, -2.4569998, -4.1755]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: avg_pool2d/tflite_micro_int16
op: avg_pool2d
params: {window: [2, 1], padding: same, activation: relu6}
inputs:
  x: {dtype: int16, shape: [3, 3, 1, 1], scale: 0.0001648637, zero_point: 0, data: [6011, -29521, 27995, 32767, 1848, -20378, 28987, 1191, 20647]}
output: {dtype: int16, scale: 0.0001648637, zero_point: 0}
expect: {dtype: int16, shape: [3, 3, 1, 1], data: [0, 0, 27995, 17308, 0, 0, 15089, 10919, 20647]}
---
name: avg_pool2d/tflite_micro_int8
op: avg_pool2d
params: {window: [1, 4], stride: [4, 4], padding: same, activation: relu6}
inputs:
  x: {dtype: int8, shape: [2, 1, 1, 8], scale: 0.116054155, zero_point: 0, data: [-62, 29, 109, 40, 27, 8, 45, 14, -48, 48, 52, -7, 115, -30, 22, 44]}
output: {dtype: int8, scale: 0.116054155, zero_point: 0}
expect: {dtype: int8, shape: [2, 1, 1, 8], data: [0, 29, 52, 40, 27, 8, 45, 14, 0, 48, 52, 0, 52, 0, 22, 44]}
