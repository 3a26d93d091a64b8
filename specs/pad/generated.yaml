version: 1
name: pad/bfloat16_crossed_022
note: "features: rank < 2, length even, % 16 > 0, the last axis alone padded"
op: pad
params: {paddings: [[3, 2]]}
inputs:
  x: {"dtype": "bfloat16", "shape": [18], "data": [2.796875, -0.671875, 2.34375, 3.734375, -2.28125, -0.6171875, -1.1484375, -5.8125, 0.421875, -1.4140625, 1.453125, -4.125, 2.859375, 0.76953125, 0.33398438, 3.75, 3.21875, 1.8203125]}
output: {"dtype": "bfloat16"}
expect: {"dtype": "bfloat16", "shape": [23], "data": [0.0, 0.0, 0.0, 2.796875, -0.671875, 2.34375, 3.734375, -2.28125, -0.6171875, -1.1484375, -5.8125, 0.421875, -1.4140625, 1.453125, -4.125, 2.859375, 0.76953125, 0.33398438, 3.75, 3.21875, 1.8203125, 0.0, 0.0]}
tolerance: {} # exact
---
version: 1
name: pad/bool_crossed_010
note: "features: length % 16 = 0, padding of another value"
op: pad
params: {paddings: [[1, 0], [2, 1]], value: 1}
inputs:
  x: {"dtype": "bool", "shape": [3, 64], "data": [true, false, false, true, true, false, true, false, false, false, true, true, false, false, true, false, true, false, false, false, true, true, false, true, true, true, true, true, false, true, false, false, false, false, false, false, false, true, true, true, false, true, false, false, true, false, true, false, true, false, false, true, false, false, false, true, true, false, false, false, false, true, true, false, true, true, true, false, false, true, false, false, true, true, true, false, false, false, true, false, true, true, true, false, false, false, true, true, true, true, false, false, false, true, true, false, false, true, true, false, false, false, true, true, true, true, true, true, false, false, false, false, true, true, false, true, false, false, false, false, false, false, false, true, true, true, true, false, true, true, true, true, true, false, true, false, false, true, false, true, true, true, false, true, true, false, false, false, true, true, false, true, false, true, true, true, false, true, false, true, true, true, false, true, true, false, false, true, false, true, true, false, false, true, true, true, true, true, true, true, true, false, true, false, false, true, false, false, true, true, false, false]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [4, 67], "file": "../tensors/86570684ada81861.npy"}
tolerance: {} # exact
---
version: 1
name: pad/float32_length129
note: "index: more elements than 8 or 16 bits count"
op: pad
params: {paddings: [[2, 1]]}
inputs:
  x: {"dtype": "float32", "shape": [129], "data": [-2.551, 9.01, 4.124, 12.59, -2.797, 3.968, -3.623, 3.509, 9.256, 2.026, 5.191, 0.7285, 6.103, 3.417, -3.288, 2.744, 3.29, 4.198, 10.44, 7.587, 8.837, 5.687, 0.8593, 5.053, -3.579, 1.506, 11.47, 3.152, 9.538, -2.518, 6.704, 10.0, 0.7216, 3.478, -0.9625, 10.87, 11.85, 1.8, 3.817, 10.04, 3.459, 2.15, 10.17, 0.8474, 5.414, 4.268, -2.956, 2.822, -1.209, 1.055, 5.339, -0.5751, 4.21, 0.5073, 10.55, 5.749, 11.93, 0.6733, 12.01, 6.922, 1.394, -3.616, 6.722, 7.835, -1.061, 2.739, 6.668, 8.956, 1.304, 8.722, 9.513, 11.77, 6.684, 9.873, 5.039, 2.529, 9.445, 10.35, 6.145, -1.425, -2.859, -1.497, -2.188, -3.37, 11.89, 6.478, 6.516, 11.99, -2.328, 4.383, 9.982, -2.752, 6.127, 5.348, 9.967, -1.79, 4.271, 3.04, -3.566, 10.13, 0.8064, -3.942, 5.595, -0.01979, 5.95, -3.161, -3.19, 4.739, -1.23, 1.046, 7.209, -2.43, -0.09428, 11.98, 9.856, -0.2128, -2.808, 0.5542, 12.62, 2.961, 5.631, -3.212, 12.46, -2.357, 10.25, -1.312, -2.438, -0.04714, 3.106]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [132], "data": [0.0, 0.0, -2.551, 9.01, 4.124, 12.59, -2.797, 3.968, -3.623, 3.509, 9.256, 2.026, 5.191, 0.7285, 6.103, 3.417, -3.288, 2.744, 3.29, 4.198, 10.44, 7.587, 8.837, 5.687, 0.8593, 5.053, -3.579, 1.506, 11.47, 3.152, 9.538, -2.518, 6.704, 10.0, 0.7216, 3.478, -0.9625, 10.87, 11.85, 1.8, 3.817, 10.04, 3.459, 2.15, 10.17, 0.8474, 5.414, 4.268, -2.956, 2.822, -1.209, 1.055, 5.339, -0.5751, 4.21, 0.5073, 10.55, 5.749, 11.93, 0.6733, 12.01, 6.922, 1.394, -3.616, 6.722, 7.835, -1.061, 2.739, 6.668, 8.956, 1.304, 8.722, 9.513, 11.77, 6.684, 9.873, 5.039, 2.529, 9.445, 10.35, 6.145, -1.425, -2.859, -1.497, -2.188, -3.37, 11.89, 6.478, 6.516, 11.99, -2.328, 4.383, 9.982, -2.752, 6.127, 5.348, 9.967, -1.79, 4.271, 3.04, -3.566, 10.13, 0.8064, -3.942, 5.595, -0.01979, 5.95, -3.161, -3.19, 4.739, -1.23, 1.046, 7.209, -2.43, -0.09428, 11.98, 9.856, -0.2128, -2.808, 0.5542, 12.62, 2.961, 5.631, -3.212, 12.46, -2.357, 10.25, -1.312, -2.438, -0.04714, 3.106, 0.0]}
tolerance: {} # exact
---
version: 1
name: pad/float32_length257
note: "index: more elements than 8 or 16 bits count"
op: pad
params: {paddings: [[1, 2]]}
inputs:
  x: {"dtype": "float32", "shape": [257], "file": "../tensors/fbc7a172e799e1fe.npy"}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [260], "file": "../tensors/093711701e39bb1a.npy"}
tolerance: {} # exact
---
version: 1
name: pad/int16_crossed_017
note: "features: rank < 2, length < 16, the last axis unpadded, padding of another value, x zero point 0"
op: pad
params: {paddings: [[0, 0]], value: 2}
inputs:
  x: {"dtype": "int16", "shape": [6], "scale": 0.0001674, "zero_point": 0, "data": [28682, -9460, 10558, 20173, -15543, 19903]}
output: {"dtype": "int16", "scale": 0.0001674, "zero_point": 0}
expect: {"dtype": "int16", "shape": [6], "scale": 0.0001674, "zero_point": 0, "data": [28682, -9460, 10558, 20173, -15543, 19903]}
tolerance: {} # exact
---
version: 1
name: pad/int32_crossed_023
note: "features: rank < 2, the last axis unpadded, padding of another value"
op: pad
params: {paddings: [[0, 0]], value: 2}
inputs:
  x: {"dtype": "int32", "shape": [17], "data": [-15832, 2236, -1914, -1840, -472, 262, 449, 1397, -101, -12546, 31466, -27974, -962, 1354, -7795, 3060, -355]}
output: {"dtype": "int32"}
expect: {"dtype": "int32", "shape": [17], "data": [-15832, 2236, -1914, -1840, -472, 262, 449, 1397, -101, -12546, 31466, -27974, -962, 1354, -7795, 3060, -355]}
tolerance: {} # exact
---
version: 1
name: pad/int8_crossed_018
note: "features: rank < 2, length even, % 16 > 0, the last axis alone padded, padding of another value, x zero point 0"
op: pad
params: {paddings: [[1, 0]], value: 2}
inputs:
  x: {"dtype": "int8", "shape": [34], "scale": 0.07974, "zero_point": 0, "data": [-63, 24, 127, -7, -25, 110, 107, 108, -61, -55, 119, 57, 95, 56, -19, 36, -29, 43, 93, -32, 83, 16, -38, 123, 27, 77, -33, 50, 65, -4, -3, 126, 107, 23]}
output: {"dtype": "int8", "scale": 0.07974, "zero_point": 0}
expect: {"dtype": "int8", "shape": [35], "scale": 0.07974, "zero_point": 0, "data": [25, -63, 24, 127, -7, -25, 110, 107, 108, -61, -55, 119, 57, 95, 56, -19, 36, -29, 43, 93, -32, 83, 16, -38, 123, 27, 77, -33, 50, 65, -4, -3, 126, 107, 23]}
tolerance: {} # exact
---
name: pad/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: pad
params: {"paddings": [[2, 1]]}
inputs:
  x: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
