# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: sin/tflite_micro_float32
op: sin
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 2, 8], data: [6.432, 2.701, -4.609, -1.648, -2.635, -3.076, 2.311, 3.905, 6.645, -2.691, -3.536, -2.81, 6.86, -3.911, -0.8769, 1.22]}
output: {dtype: float32}
expect: {dtype: float32, shape: [1, 1, 1, 2, 8], data: [0.1482662, 0.4264756, 0.99466014, -0.99702126, -0.48520067, -0.065545656, 0.73833114, -0.6913872, 0.353972, -0.43549913, 0.38426113, -0.3255494, 0.54535687, 0.69570965, -0.76876, 0.9390994]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
