version: 1
name: channel_shuffle/bfloat16_crossed_023
note: "features: rank < 2, pieces > 8"
op: channel_shuffle
params: {groups: 13, axis: 0}
inputs:
  x: {"dtype": "bfloat16", "shape": [39], "data": [-1.8984375, -1.984375, 0.60546875, -2.9375, -3.671875, -3.625, -4.3125, 2.734375, -3.03125, 2.859375, 0.83203125, -3.375, 1.6484375, -2.4375, -0.38476562, -0.7109375, -4.25, -1.7421875, -0.90625, 2.046875, -2.859375, 3.046875, 3.109375, 1.2578125, 0.84375, 0.052246094, 1.25, 3.1875, 2.65625, -1.0, 2.921875, -1.6875, -3.734375, -4.90625, -4.625, 0.95703125, 2.078125, -2.25, -0.26757812]}
output: {"dtype": "bfloat16"}
expect: {"dtype": "bfloat16", "shape": [39], "data": [-1.8984375, -2.9375, -4.3125, 2.859375, 1.6484375, -0.7109375, -0.90625, 3.046875, 0.84375, 3.1875, 2.921875, -4.90625, 2.078125, -1.984375, -3.671875, 2.734375, 0.83203125, -2.4375, -4.25, 2.046875, 3.109375, 0.052246094, 2.65625, -1.6875, -4.625, -2.25, 0.60546875, -3.625, -3.03125, -3.375, -0.38476562, -1.7421875, -2.859375, 1.2578125, 1.25, -1.0, -3.734375, 0.95703125, -0.26757812]}
tolerance: {} # exact
---
version: 1
name: channel_shuffle/bool_crossed_033
note: "features: rank = 4, length % 16 = 0"
op: channel_shuffle
params: {groups: 4, axis: -1}
inputs:
  x: {"dtype": "bool", "shape": [1, 1, 2, 64], "data": [true, false, true, true, true, false, true, true, false, true, false, true, false, true, false, false, true, true, false, true, true, true, false, false, false, false, false, false, false, false, true, true, true, false, false, false, true, false, true, true, true, false, true, false, true, true, false, true, true, false, false, false, false, false, false, true, false, false, true, true, false, true, true, true, true, false, false, false, true, true, false, true, false, true, false, false, false, false, false, true, false, true, false, true, true, false, true, false, true, false, true, true, false, false, true, false, false, false, false, false, false, false, true, false, false, true, true, false, true, true, true, true, false, false, true, false, true, false, false, false, false, false, false, true, false, true, false, true]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 1, 2, 64], "data": [true, true, true, true, false, true, false, false, true, false, false, false, true, true, false, false, true, true, true, false, false, true, false, false, true, false, true, false, true, false, true, true, false, false, true, false, true, false, false, false, false, false, true, true, true, false, false, true, false, false, true, false, true, false, true, true, false, true, false, true, false, true, true, true, true, false, false, false, false, true, false, false, false, false, false, true, false, true, false, false, true, true, false, true, true, false, false, false, false, true, true, false, true, false, false, false, false, true, false, false, true, false, true, false, false, true, true, false, false, true, false, true, false, false, true, false, false, false, true, true, false, true, true, false, true, false, true, true]}
tolerance: {} # exact
---
version: 1
name: channel_shuffle/float16_crossed_022
note: "features: rank < 2, length % 16 = 0, pieces < 3"
op: channel_shuffle
params: {groups: 1, axis: 0}
inputs:
  x: {"dtype": "float16", "shape": [32], "data": [-3.0078125, -1.9814453, -5.8671875, 0.7416992, -6.640625, 1.2128906, -2.6621094, 2.3476562, 1.7255859, -6.0742188, -5.5742188, -6.4726562, -3.9941406, -3.6816406, -4.2773438, -7.8984375, 4.4101562, -1.9511719, 0.032592773, -8.109375, -1.2099609, -5.6328125, 0.051361084, 1.9951172, -6.7460938, 1.1865234, 0.45410156, -7.8515625, 0.32592773, -3.9394531, 1.3417969, 0.50146484]}
output: {"dtype": "float16"}
expect: {"dtype": "float16", "shape": [32], "data": [-3.0078125, -1.9814453, -5.8671875, 0.7416992, -6.640625, 1.2128906, -2.6621094, 2.3476562, 1.7255859, -6.0742188, -5.5742188, -6.4726562, -3.9941406, -3.6816406, -4.2773438, -7.8984375, 4.4101562, -1.9511719, 0.032592773, -8.109375, -1.2099609, -5.6328125, 0.051361084, 1.9951172, -6.7460938, 1.1865234, 0.45410156, -7.8515625, 0.32592773, -3.9394531, 1.3417969, 0.50146484]}
tolerance: {} # exact
---
version: 1
name: channel_shuffle/float32_any_axis0
note: "layout: the groups divide every axis, so that the wrong one does not crash"
op: channel_shuffle
params: {groups: 3, axis: 0}
inputs:
  x: {"dtype": "float32", "shape": [6, 6], "data": [-8.535, -9.175, 2.195, -0.0351, -0.04988, 0.9805, -4.339, -3.004, -0.4377, -3.485, -7.694, 2.612, -2.494, -3.511, -6.74, -4.931, 0.1984, -0.3261, -7.208, -1.125, 0.5434, -1.303, 0.1718, 0.3859, 2.72, -9.746, -6.873, -3.391, -9.957, 1.3, -4.697, -7.329, -6.423, 0.7894, -3.636, -1.172]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [6, 6], "data": [-8.535, -9.175, 2.195, -0.0351, -0.04988, 0.9805, -2.494, -3.511, -6.74, -4.931, 0.1984, -0.3261, 2.72, -9.746, -6.873, -3.391, -9.957, 1.3, -4.339, -3.004, -0.4377, -3.485, -7.694, 2.612, -7.208, -1.125, 0.5434, -1.303, 0.1718, 0.3859, -4.697, -7.329, -6.423, 0.7894, -3.636, -1.172]}
tolerance: {} # exact
---
version: 1
name: channel_shuffle/float32_length129
note: "index: more elements than 8 or 16 bits count"
op: channel_shuffle
params: {groups: 3, axis: 0}
inputs:
  x: {"dtype": "float32", "shape": [129], "data": [-2.551, 9.01, 4.124, 12.59, -2.797, 3.968, -3.623, 3.509, 9.256, 2.026, 5.191, 0.7285, 6.103, 3.417, -3.288, 2.744, 3.29, 4.198, 10.44, 7.587, 8.837, 5.687, 0.8593, 5.053, -3.579, 1.506, 11.47, 3.152, 9.538, -2.518, 6.704, 10.0, 0.7216, 3.478, -0.9625, 10.87, 11.85, 1.8, 3.817, 10.04, 3.459, 2.15, 10.17, 0.8474, 5.414, 4.268, -2.956, 2.822, -1.209, 1.055, 5.339, -0.5751, 4.21, 0.5073, 10.55, 5.749, 11.93, 0.6733, 12.01, 6.922, 1.394, -3.616, 6.722, 7.835, -1.061, 2.739, 6.668, 8.956, 1.304, 8.722, 9.513, 11.77, 6.684, 9.873, 5.039, 2.529, 9.445, 10.35, 6.145, -1.425, -2.859, -1.497, -2.188, -3.37, 11.89, 6.478, 6.516, 11.99, -2.328, 4.383, 9.982, -2.752, 6.127, 5.348, 9.967, -1.79, 4.271, 3.04, -3.566, 10.13, 0.8064, -3.942, 5.595, -0.01979, 5.95, -3.161, -3.19, 4.739, -1.23, 1.046, 7.209, -2.43, -0.09428, 11.98, 9.856, -0.2128, -2.808, 0.5542, 12.62, 2.961, 5.631, -3.212, 12.46, -2.357, 10.25, -1.312, -2.438, -0.04714, 3.106]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [129], "data": [-2.551, 0.8474, 6.516, 9.01, 5.414, 11.99, 4.124, 4.268, -2.328, 12.59, -2.956, 4.383, -2.797, 2.822, 9.982, 3.968, -1.209, -2.752, -3.623, 1.055, 6.127, 3.509, 5.339, 5.348, 9.256, -0.5751, 9.967, 2.026, 4.21, -1.79, 5.191, 0.5073, 4.271, 0.7285, 10.55, 3.04, 6.103, 5.749, -3.566, 3.417, 11.93, 10.13, -3.288, 0.6733, 0.8064, 2.744, 12.01, -3.942, 3.29, 6.922, 5.595, 4.198, 1.394, -0.01979, 10.44, -3.616, 5.95, 7.587, 6.722, -3.161, 8.837, 7.835, -3.19, 5.687, -1.061, 4.739, 0.8593, 2.739, -1.23, 5.053, 6.668, 1.046, -3.579, 8.956, 7.209, 1.506, 1.304, -2.43, 11.47, 8.722, -0.09428, 3.152, 9.513, 11.98, 9.538, 11.77, 9.856, -2.518, 6.684, -0.2128, 6.704, 9.873, -2.808, 10.0, 5.039, 0.5542, 0.7216, 2.529, 12.62, 3.478, 9.445, 2.961, -0.9625, 10.35, 5.631, 10.87, 6.145, -3.212, 11.85, -1.425, 12.46, 1.8, -2.859, -2.357, 3.817, -1.497, 10.25, 10.04, -2.188, -1.312, 3.459, -3.37, -2.438, 2.15, 11.89, -0.04714, 10.17, 6.478, 3.106]}
tolerance: {} # exact
---
version: 1
name: channel_shuffle/int16_crossed_012
note: "features: length % 16 = 0, the first axis, pieces > 8, x zero point 0"
op: channel_shuffle
params: {groups: 9, axis: 0}
inputs:
  x: {"dtype": "int16", "shape": [18, 16], "scale": 0.0002207, "zero_point": 0, "file": "../tensors/9aec7e8aa594c0e9.npy"}
output: {"dtype": "int16", "scale": 0.0002207, "zero_point": 0}
expect: {"dtype": "int16", "shape": [18, 16], "scale": 0.0002207, "zero_point": 0, "file": "../tensors/7b0a04c9afd8ad2d.npy"}
tolerance: {} # exact
---
version: 1
name: channel_shuffle/int8_crossed_019
note: "features: rank < 2, length < 16"
op: channel_shuffle
params: {groups: 5, axis: -1}
inputs:
  x: {"dtype": "int8", "shape": [10], "scale": 0.0345, "zero_point": -68, "data": [-47, 101, 80, 99, -51, -128, 76, 127, 113, 35]}
output: {"dtype": "int8", "scale": 0.0345, "zero_point": -68}
expect: {"dtype": "int8", "shape": [10], "scale": 0.0345, "zero_point": -68, "data": [-47, 80, -51, 76, 113, 101, 99, -128, 127, 35]}
tolerance: {} # exact
---
name: channel_shuffle/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: channel_shuffle
params: {"groups": 3, "axis": 0}
inputs:
  x: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
