# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: max_pool2d/tflite_micro_float32
op: max_pool2d
params: {window: [1, 4], stride: [3, 1], padding: same, activation: relu}
inputs:
  x: {dtype: float32, shape: [2, 1, 1, 12], data: [-2.983, 2.274, 4.014, 0.8542, 3.14, 1.437, 5.187, -1.145, 1.945, 0.9103, 2.552, -0.9125, -1.804, 2.107, 2.731, 0.8062, 4.031, -0.8529, 2.578, 0.2515, 2.781, 1.656, 4.583, 0.156]}
output: {dtype: float32}
expect: {dtype: float32, shape: [2, 1, 1, 12], data: [0.0, 2.274, 4.014, 0.8542, 3.14, 1.437, 5.187, 0.0, 1.945, 0.9103, 2.552, 0.0, 0.0, 2.107, 2.731, 0.8062, 4.031, 0.0, 2.578, 0.2515, 2.781, 1.656, 4.583, 0.156]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: max_pool2d/tflite_micro_int16
op: max_pool2d
params: {window: [1, 5], stride: [2, 1], padding: same}
inputs:
  x: {dtype: int16, shape: [3, 1, 4, 1], scale: 0.0001872, zero_point: 0, data: [20982, 11108, 25698, -15484, -20492, -23137, -4327, 32767, 7985, -19718, 31716, 23711]}
output: {dtype: int16, scale: 0.0001872, zero_point: 0}
expect: {dtype: int16, shape: [3, 1, 4, 1], data: [25698, 25698, 25698, 25698, -4327, 32767, 32767, 32767, 31716, 31716, 31716, 31716]}
---
name: max_pool2d/tflite_micro_int8
op: max_pool2d
params: {window: [1, 1], padding: same, activation: relu6}
inputs:
  x: {dtype: int8, shape: [1, 1, 1, 12], scale: 0.13422818, zero_point: 0, data: [-82, 22, 65, 24, 97, -6, 24, 37, 20, -27, 45, 18]}
output: {dtype: int8, scale: 0.13422818, zero_point: 0}
expect: {dtype: int8, shape: [1, 1, 1, 12], data: [0, 22, 45, 24, 45, 0, 24, 37, 20, 0, 45, 18]}
