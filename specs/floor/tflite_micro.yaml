# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: floor/tflite_micro_float32
op: floor
inputs:
  x: {dtype: float32, shape: [14], data: [-12.12, -2.87, 7.212, -10.27, -2.635, -4.295, 7.252, 0.9115, -11.82, 0.1962, 0.6791, 3.388, -1.236, 1.165]}
output: {dtype: float32}
expect: {dtype: float32, shape: [14], data: [-13.0, -3.0, 7.0, -11.0, -3.0, -5.0, 7.0, 0.0, -12.0, 0.0, 0.0, 3.0, -2.0, 1.0]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
