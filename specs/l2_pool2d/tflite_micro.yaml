# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: l2_pool2d/tflite_micro_float32
op: l2_pool2d
params: {window: [1, 1], stride: [2, 2], activation: relu6}
inputs:
  x: {dtype: float32, shape: [2, 6, 1, 2], data: [-2.865, -4.524, 2.581, 7.43, 5.001, 3.409, 7.074, 2.724, -6.231, 6.0, 5.494, 7.607, 6.636, -2.15, -3.067, 2.77, 3.805, 2.159, 3.373, 4.258, -4.371, -4.034, 1.062, 6.299]}
output: {dtype: float32}
expect: {dtype: float32, shape: [2, 3, 1, 2], data: [2.865, 4.524, 5.001, 3.409, 6.0, 6.0, 6.0, 2.15, 3.805, 2.159, 4.371, 4.034]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
