version: 1
name: reduce_min/bool_crossed_020
note: "features: rank = 4, length < 16, height and width reduced, keep_dims = true"
op: reduce_min
params: {axes: [1, 2], keep_dims: true}
inputs:
  x: {"dtype": "bool", "shape": [3, 2, 2, 3], "data": [true, true, true, true, true, true, true, true, true, true, false, true, true, false, true, true, true, false, false, false, true, false, true, false, true, true, false, true, false, true, true, true, true, true, true, false]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 1, 1, 3], "data": [true, false, true, false, false, false, true, false, false]}
tolerance: {} # exact
---
version: 1
name: reduce_min/float16_special
note: "special_value: NaN is passed over, but for a search that starts from one"
op: reduce_min
params: {axes: [1]}
inputs:
  x: {"dtype": "float16", "shape": [12, 3], "data": ["nan", -1.6767578, 2.7246094, 2.1992188, "inf", -1.6181641, -3.8164062, -3.1074219, "-inf", 1.8066406, 3.5488281, -2.8984375, -0.0, -1.5986328, 1.1269531, 1.0488281, "nan", -0.9458008, -0.5839844, -0.42993164, "inf", -3.4238281, -1.0898438, 2.3105469, "-inf", 3.5820312, 1.0595703, -1.1230469, -0.0, -2.3964844, 2.0234375, -1.3378906, "nan", 1.9892578, -2.3808594, -4.0]}
output: {"dtype": "float16"}
expect: {"dtype": "float16", "shape": [12], "data": [-1.6767578, -1.6181641, "-inf", -2.8984375, -1.5986328, -0.9458008, -0.5839844, -3.4238281, "-inf", -2.3964844, -1.3378906, -4.0]}
tolerance: {} # exact
---
version: 1
name: reduce_min/float32_blocks64
note: "tail: a length that whole vectors fill"
op: reduce_min
params: {axes: [0]}
inputs:
  x: {"dtype": "float32", "shape": [64], "data": [2.818, 3.607, 2.522, 3.816, 3.864, 2.608, 2.371, 1.403, 3.42, 3.185, 2.516, 3.365, 3.092, 1.782, 2.43, 3.481, 2.424, 3.32, 1.494, 2.738, 2.85, 3.07, 1.53, 0.6118, 1.658, 2.31, 3.502, 3.501, 1.436, 2.023, 3.246, 2.152, 2.105, 3.319, 3.688, 3.872, 3.33, 1.325, 3.965, 3.422, 2.985, 3.206, 2.774, 1.508, 2.123, 3.649, 2.939, 2.536, 1.357, 3.775, 2.809, 3.629, 3.83, 3.515, 2.621, 3.519, 3.055, 1.539, 1.903, 2.56, 3.792, 1.605, 1.574, -4.0]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [], "data": [-4.0]}
tolerance: {} # exact
---
version: 1
name: reduce_min/float32_crossed_023
note: "features: rank = 4, length % 16 = 0, all axes reduced, keep_dims = true"
op: reduce_min
params: {axes: [0, 1, -2, 3], keep_dims: true}
inputs:
  x: {"dtype": "float32", "shape": [3, 1, 3, 16], "data": [2.824, 2.884, 1.958, 1.948, 2.483, 3.372, 3.989, 3.504, 1.773, 1.52, 2.368, 2.422, 3.56, 1.207, 1.609, 2.098, 3.15, 2.665, 2.398, 1.81, 3.297, 1.642, 2.21, 2.99, 2.48, 1.364, 1.224, 1.867, 1.906, 2.041, 1.389, 1.694, 3.543, 2.185, 3.29, 2.43, -3.876, 2.357, 1.412, 2.987, 3.242, 2.284, 3.603, 1.53, 2.918, 2.883, 2.89, 3.128, 2.439, 3.091, 2.079, 1.664, 3.242, 2.239, 3.441, 1.765, 3.743, 1.629, 1.315, 2.129, 1.814, 3.49, 2.603, 2.567, 3.903, 2.548, 2.31, 3.001, 1.408, 3.145, 1.537, 2.259, 3.98, 3.445, 3.945, 2.929, 1.626, 2.713, 3.292, 3.253, 3.351, 3.469, 3.095, 3.03, 2.222, 2.281, 3.414, 2.404, 2.263, 3.835, 2.392, 3.175, 3.778, 3.46, 2.058, 3.068, 1.667, 1.366, 2.481, 3.822, 2.733, 2.874, 3.02, 3.25, 3.724, 1.338, 2.04, 1.927, 3.143, 1.288, 1.42, 3.682, 1.854, 1.26, 1.959, 3.612, 2.909, 3.18, 1.322, 3.38, 3.757, 2.83, 2.987, 3.923, 1.366, 1.541, 1.558, 2.645, 1.954, 2.441, 1.986, 3.228, 2.876, 2.315, 3.051, 2.184, 1.408, 2.44, 1.696, 2.713, 3.461, 3.555, 1.696, -4.0]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [1, 1, 1, 1], "data": [-4.0]}
tolerance: {} # exact
---
version: 1
name: reduce_min/float32_length257
note: "index: more elements than 8 or 16 bits count"
op: reduce_min
params: {axes: [0]}
inputs:
  x: {"dtype": "float32", "shape": [257], "file": "../tensors/e36f8577b1c0fb8a.npy"}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [], "data": [-4.0]}
tolerance: {} # exact
---
version: 1
name: reduce_min/int16_crossed_024
note: "features: rank = 4, length < 16, other axes reduced, x zero point 0"
op: reduce_min
params: {axes: [-4, 3]}
inputs:
  x: {"dtype": "int16", "shape": [1, 2, 2, 5], "scale": 0.0001373, "zero_point": 0, "data": [24002, 726, 17446, 19363, 32532, 15452, -11732, 31091, -2520, 29029, -27944, 32691, 3621, 27032, 23412, 7497, 10830, -9150, -15018, -32768]}
output: {"dtype": "int16", "scale": 0.0001373, "zero_point": 0}
expect: {"dtype": "int16", "shape": [2, 2], "scale": 0.0001373, "zero_point": 0, "data": [726, -11732, -27944, -32768]}
tolerance: {} # exact
---
version: 1
name: reduce_min/int8_crossed_002
note: "features: rank < 2, length < 16, all axes reduced, keep_dims = true"
op: reduce_min
params: {axes: [-1], keep_dims: true}
inputs:
  x: {"dtype": "int8", "shape": [8], "scale": 0.04108, "zero_point": -54, "data": [44, -84, 73, 83, 39, 101, 77, -128]}
output: {"dtype": "int8", "scale": 0.04108, "zero_point": -54}
expect: {"dtype": "int8", "shape": [1], "scale": 0.04108, "zero_point": -54, "data": [-128]}
tolerance: {} # exact
---
version: 1
name: reduce_min/int8_crossed_019
note: "features: rank < 2, length < 16, all axes reduced, x zero point at an end, keep_dims = true"
op: reduce_min
params: {axes: [0], keep_dims: true}
inputs:
  x: {"dtype": "int8", "shape": [6], "scale": 0.01887, "zero_point": 127, "data": [71, 70, -13, 46, 105, -128]}
output: {"dtype": "int8", "scale": 0.01887, "zero_point": 127}
expect: {"dtype": "int8", "shape": [1], "scale": 0.01887, "zero_point": 127, "data": [-128]}
tolerance: {} # exact
---
name: reduce_min/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: reduce_min
params: {"axes": [0]}
inputs:
  x: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
---
name: reduce_min/long_2
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: reduce_min
params: {"axes": [0]}
inputs:
  x: {"dtype": "int8", "shape": [2, 32769], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
---
name: reduce_min/long_3
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: reduce_min
params: {"axes": [1]}
inputs:
  x: {"dtype": "int8", "shape": [10923, 6], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
