# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: elu/tflite_micro_float32
op: elu
inputs:
  x: {dtype: float32, shape: [26], data: [-2.398, -1.486, 1.576, 1.081, -1.849, -1.832, -2.093, 1.54, 0.7769, -3.354, 0.235, 1.933, -2.352, 1.236, 0.5808, 0.8262, -0.003044, 1.673, -3.239, -3.126, -0.2407, -0.05213, -3.033, 2.596, -2.896, 2.55]}
output: {dtype: float32}
expect: {dtype: float32, shape: [26], data: [-0.9091004, -0.773724, 1.576, 1.081, -0.84260553, -0.83990693, -0.87668335, 1.54, 0.7769, -0.9650557, 0.235, 1.933, -0.9048214, 1.236, 0.5808, 0.8262, -0.0030393717, 1.673, -0.96079695, -0.95610696, -0.21392259, -0.050794538, -0.9518291, 2.596, -0.94475627, 2.55]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: elu/tflite_micro_int8
op: elu
inputs:
  x: {dtype: int8, shape: [7], scale: 0.01605, zero_point: 127, data: [-51, -2, 6, -101, 115, 8, 46]}
output: {dtype: int8, scale: 0.005277, zero_point: 112}
expect: {dtype: int8, shape: [7], data: [-67, -54, -50, -73, 79, -49, -26]}
