# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: sqrt/tflite_micro_float32
op: sqrt
inputs:
  x: {dtype: float32, shape: [7], data: [11.11, 0.4775, 20.64, 26.0, 16.2, 15.77, 27.01]}
output: {dtype: float32}
expect: {dtype: float32, shape: [7], data: [3.3331666, 0.69101375, 4.5431266, 5.0990195, 4.0249224, 3.971146, 5.1971145]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
