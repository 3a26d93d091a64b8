# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: neg/tflite_micro_float32
op: neg
inputs:
  x: {dtype: float32, shape: [1, 2, 2, 2], data: [4.46, 0.5127, 4.919, 1.139, -2.919, 0.2773, -2.569, 2.029]}
output: {dtype: float32}
expect: {dtype: float32, shape: [1, 2, 2, 2], data: [-4.46, -0.5127, -4.919, -1.139, 2.919, -0.2773, 2.569, -2.029]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
