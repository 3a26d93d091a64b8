# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: floor_mod/tflite_micro_float32
op: floor_mod
inputs:
  a: {dtype: float32, shape: [], data: [18.26]}
  b: {dtype: float32, shape: [10], data: [-0.03532, 2.171, 4.383, 3.712, -1.966, 2.647, 4.324, 2.741, 4.068, 3.34]}
output: {dtype: float32}
expect: {dtype: float32, shape: [10], data: [-0.00043918192, 0.8920002, 0.72800064, 3.4120007, -1.3999994, 2.3779998, 0.9640007, 1.8140006, 1.9880009, 1.5600007]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
