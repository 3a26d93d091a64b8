# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: cos/tflite_micro_float32
op: cos
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 2, 8], data: [2.831, -5.966, -6.867, -7.624, -2.656, -3.173, -1.668, -4.756, 2.878, -4.001, -5.137, -4.387, 4.937, 6.565, -2.977, 1.821]}
output: {dtype: float32}
expect: {dtype: float32, shape: [1, 1, 1, 2, 8], data: [-0.9521526, 0.9501171, 0.83436596, 0.22795957, -0.88439846, -0.99950683, -0.09705066, 0.04359724, -0.9654601, -0.65288657, 0.41196644, -0.3196773, 0.22272697, 0.96055233, -0.9864852, -0.24760127]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
