# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: reshape/tflite_micro_float32
op: reshape
params: {shape: [-1, 2]}
inputs:
  x: {dtype: float32, shape: [1, 1, 2, 2, 1], data: [-5.303, -0.6045, -6.042, -0.7964]}
output: {dtype: float32}
expect: {dtype: float32, shape: [2, 2], data: [-5.303, -0.6045, -6.042, -0.7964]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: reshape/tflite_micro_int16
op: reshape
params: {shape: [-1, 19]}
inputs:
  x: {dtype: int16, shape: [19], scale: 0.0002446, zero_point: 0, data: [5949, 14343, 25408, 919, 6061, 10761, -21915, 7962, 32767, -19124, -17866, 28078, 24020, 17132, 12134, 28283, -134, -20753, -18410]}
output: {dtype: int16, scale: 0.0002446, zero_point: 0}
expect: {dtype: int16, shape: [1, 19], data: [5949, 14343, 25408, 919, 6061, 10761, -21915, 7962, 32767, -19124, -17866, 28078, 24020, 17132, 12134, 28283, -134, -20753, -18410]}
---
name: reshape/tflite_micro_int32
op: reshape
params: {shape: [-1, 1]}
inputs:
  x: {dtype: int32, shape: [1, 1, 1, 2, 16], data: [9, 23924, 375, -229, -1179, -1502, 16018, 14464, -11369, 1507, -28689, -17826, 305, 818, -20956, 192, -48, 110, 11106, 4031, -200, -1249, -10468, 11463, -461, -18899, -1689, -12738, 239, -1752, -3929, -437]}
output: {dtype: int32}
expect: {dtype: int32, shape: [32, 1], data: [9, 23924, 375, -229, -1179, -1502, 16018, 14464, -11369, 1507, -28689, -17826, 305, 818, -20956, 192, -48, 110, 11106, 4031, -200, -1249, -10468, 11463, -461, -18899, -1689, -12738, 239, -1752, -3929, -437]}
---
name: reshape/tflite_micro_int8
op: reshape
params: {shape: [-1, 20]}
inputs:
  x: {dtype: int8, shape: [20], scale: 0.04211, zero_point: -65, data: [-50, -59, -43, -103, -128, -83, 127, 52, 57, 113, -15, -3, 44, 58, 125, 39, 90, 54, 87, 93]}
output: {dtype: int8, scale: 0.04211, zero_point: -65}
expect: {dtype: int8, shape: [1, 20], data: [-50, -59, -43, -103, -128, -83, 127, 52, 57, 113, -15, -3, 44, 58, 125, 39, 90, 54, 87, 93]}
