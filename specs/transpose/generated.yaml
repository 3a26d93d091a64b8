version: 1
name: transpose/bool_crossed_010
note: "features: rank = 4, length % 16 = 0, the last axis in its place"
op: transpose
params: {perm: [1, 0, 2, 3]}
inputs:
  x: {"dtype": "bool", "shape": [2, 1, 2, 64], "data": [false, true, false, false, true, true, true, false, false, false, false, true, false, true, true, true, false, false, false, true, false, true, false, false, true, false, false, false, true, false, true, false, true, false, false, false, true, false, false, true, true, true, true, false, true, false, false, false, false, true, true, false, false, true, false, true, true, true, true, true, true, false, true, true, false, false, false, true, true, false, true, true, true, false, true, true, true, false, true, false, false, true, true, false, true, true, false, true, true, false, false, false, false, true, false, true, true, false, false, false, true, true, false, false, true, true, true, false, true, false, true, true, false, false, false, false, false, true, false, false, false, true, false, true, true, false, true, false, false, true, false, false, false, true, false, false, false, true, true, true, false, true, false, false, false, false, true, false, false, true, true, false, true, false, false, true, true, false, true, true, false, false, false, false, true, true, true, true, false, true, false, false, false, false, true, false, false, false, true, true, false, true, false, true, false, false, true, true, false, true, true, true, false, true, true, false, false, false, true, false, false, false, false, true, false, false, false, false, false, true, true, false, true, false, true, false, false, true, true, false, true, true, false, false, true, false, true, false, false, true, false, true, true, false, true, false, false, true, false, true, true, true, true, true, true, false, false, true, true, false, false, true, false, false, false, true]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 2, 2, 64], "data": [false, true, false, false, true, true, true, false, false, false, false, true, false, true, true, true, false, false, false, true, false, true, false, false, true, false, false, false, true, false, true, false, true, false, false, false, true, false, false, true, true, true, true, false, true, false, false, false, false, true, true, false, false, true, false, true, true, true, true, true, true, false, true, true, false, false, false, true, true, false, true, true, true, false, true, true, true, false, true, false, false, true, true, false, true, true, false, true, true, false, false, false, false, true, false, true, true, false, false, false, true, true, false, false, true, true, true, false, true, false, true, true, false, false, false, false, false, true, false, false, false, true, false, true, true, false, true, false, false, true, false, false, false, true, false, false, false, true, true, true, false, true, false, false, false, false, true, false, false, true, true, false, true, false, false, true, true, false, true, true, false, false, false, false, true, true, true, true, false, true, false, false, false, false, true, false, false, false, true, true, false, true, false, true, false, false, true, true, false, true, true, true, false, true, true, false, false, false, true, false, false, false, false, true, false, false, false, false, false, true, true, false, true, false, true, false, false, true, true, false, true, true, false, false, true, false, true, false, false, true, false, true, true, false, true, false, false, true, false, true, true, true, true, true, true, false, false, true, true, false, false, true, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: transpose/bool_crossed_037
note: "features: rank > 4, the last axis in its place"
op: transpose
params: {perm: [2, 3, 0, 1, 4]}
inputs:
  x: {"dtype": "bool", "shape": [2, 2, 1, 2, 35], "file": "../tensors/3fe17d1ce54fa92e.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 2, 2, 2, 35], "file": "../tensors/ffaff9433c164f27.npy"}
tolerance: {} # exact
---
version: 1
name: transpose/float16_crossed_021
note: "features: rank < 2, length % 16 = 0, the last axis in its place"
op: transpose
params: {perm: [0]}
inputs:
  x: {"dtype": "float16", "shape": [16], "data": [2.3730469, 0.9682617, 2.5839844, -1.7578125, 2.3203125, 4.515625, 1.9902344, 1.9257812, 1.5390625, -2.7128906, -2.6953125, 3.5996094, 0.10089111, 2.3046875, 3.2460938, 0.74121094]}
output: {"dtype": "float16"}
expect: {"dtype": "float16", "shape": [16], "data": [2.3730469, 0.9682617, 2.5839844, -1.7578125, 2.3203125, 4.515625, 1.9902344, 1.9257812, 1.5390625, -2.7128906, -2.6953125, 3.5996094, 0.10089111, 2.3046875, 3.2460938, 0.74121094]}
tolerance: {} # exact
---
version: 1
name: transpose/float32_length129
note: "index: more elements than 8 or 16 bits count"
op: transpose
params: {perm: [0]}
inputs:
  x: {"dtype": "float32", "shape": [129], "data": [-2.551, 9.01, 4.124, 12.59, -2.797, 3.968, -3.623, 3.509, 9.256, 2.026, 5.191, 0.7285, 6.103, 3.417, -3.288, 2.744, 3.29, 4.198, 10.44, 7.587, 8.837, 5.687, 0.8593, 5.053, -3.579, 1.506, 11.47, 3.152, 9.538, -2.518, 6.704, 10.0, 0.7216, 3.478, -0.9625, 10.87, 11.85, 1.8, 3.817, 10.04, 3.459, 2.15, 10.17, 0.8474, 5.414, 4.268, -2.956, 2.822, -1.209, 1.055, 5.339, -0.5751, 4.21, 0.5073, 10.55, 5.749, 11.93, 0.6733, 12.01, 6.922, 1.394, -3.616, 6.722, 7.835, -1.061, 2.739, 6.668, 8.956, 1.304, 8.722, 9.513, 11.77, 6.684, 9.873, 5.039, 2.529, 9.445, 10.35, 6.145, -1.425, -2.859, -1.497, -2.188, -3.37, 11.89, 6.478, 6.516, 11.99, -2.328, 4.383, 9.982, -2.752, 6.127, 5.348, 9.967, -1.79, 4.271, 3.04, -3.566, 10.13, 0.8064, -3.942, 5.595, -0.01979, 5.95, -3.161, -3.19, 4.739, -1.23, 1.046, 7.209, -2.43, -0.09428, 11.98, 9.856, -0.2128, -2.808, 0.5542, 12.62, 2.961, 5.631, -3.212, 12.46, -2.357, 10.25, -1.312, -2.438, -0.04714, 3.106]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [129], "data": [-2.551, 9.01, 4.124, 12.59, -2.797, 3.968, -3.623, 3.509, 9.256, 2.026, 5.191, 0.7285, 6.103, 3.417, -3.288, 2.744, 3.29, 4.198, 10.44, 7.587, 8.837, 5.687, 0.8593, 5.053, -3.579, 1.506, 11.47, 3.152, 9.538, -2.518, 6.704, 10.0, 0.7216, 3.478, -0.9625, 10.87, 11.85, 1.8, 3.817, 10.04, 3.459, 2.15, 10.17, 0.8474, 5.414, 4.268, -2.956, 2.822, -1.209, 1.055, 5.339, -0.5751, 4.21, 0.5073, 10.55, 5.749, 11.93, 0.6733, 12.01, 6.922, 1.394, -3.616, 6.722, 7.835, -1.061, 2.739, 6.668, 8.956, 1.304, 8.722, 9.513, 11.77, 6.684, 9.873, 5.039, 2.529, 9.445, 10.35, 6.145, -1.425, -2.859, -1.497, -2.188, -3.37, 11.89, 6.478, 6.516, 11.99, -2.328, 4.383, 9.982, -2.752, 6.127, 5.348, 9.967, -1.79, 4.271, 3.04, -3.566, 10.13, 0.8064, -3.942, 5.595, -0.01979, 5.95, -3.161, -3.19, 4.739, -1.23, 1.046, 7.209, -2.43, -0.09428, 11.98, 9.856, -0.2128, -2.808, 0.5542, 12.62, 2.961, 5.631, -3.212, 12.46, -2.357, 10.25, -1.312, -2.438, -0.04714, 3.106]}
tolerance: {} # exact
---
version: 1
name: transpose/int16_crossed_018
note: "features: rank < 2, length < 16, x zero point 0"
op: transpose
params: {perm: []}
inputs:
  x: {"dtype": "int16", "shape": [], "scale": 0.00032, "zero_point": 0, "data": [5430]}
output: {"dtype": "int16", "scale": 0.00032, "zero_point": 0}
expect: {"dtype": "int16", "shape": [], "scale": 0.00032, "zero_point": 0, "data": [5430]}
tolerance: {} # exact
---
version: 1
name: transpose/int32_crossed_035
note: "features: rank > 4, length % 16 = 0"
op: transpose
params: {perm: [1, 3, 0, 4, 2]}
inputs:
  x: {"dtype": "int32", "shape": [1, 2, 1, 2, 32], "data": [-749, 406, 7659, 1013, -731, -15328, -3912, -736, 4822, 3696, 612, -4518, -1558, 19823, 1224, -409, 3028, 609, 1496, -13997, -156, -474, 26338, -3280, -2939, -257, 5818, -727, -10, 5362, -964, -2716, 16280, 2133, -457, -311, 894, 14097, -5057, 171, -407, 394, 1927, -6888, -1969, 4416, -4327, -360, -1094, -3479, 1878, -656, 6835, 465, -6375, 1031, 15410, 14555, 1581, -3443, 1448, 5584, -529, 4247, -8020, -7486, 999, -1922, -478, -15400, -3331, -14016, -415, -9955, 323, -39, 5268, -7469, -13688, -3244, 4007, 876, 8256, -3213, -1147, 845, 15999, -234, -694, 3136, 406, 29677, 15614, -3380, 809, 16046, -223, -7856, 6636, -175, -3943, 7003, 892, -10774, -99, -15789, -891, 4891, 509, -1564, -479, -1793, -41, -606, -2195, 411, -12868, 15482, -4665, 392, 19997, -303, 396, 6611, 16181, 901, 5461, 990]}
output: {"dtype": "int32"}
expect: {"dtype": "int32", "shape": [2, 2, 1, 32, 1], "data": [-749, 406, 7659, 1013, -731, -15328, -3912, -736, 4822, 3696, 612, -4518, -1558, 19823, 1224, -409, 3028, 609, 1496, -13997, -156, -474, 26338, -3280, -2939, -257, 5818, -727, -10, 5362, -964, -2716, 16280, 2133, -457, -311, 894, 14097, -5057, 171, -407, 394, 1927, -6888, -1969, 4416, -4327, -360, -1094, -3479, 1878, -656, 6835, 465, -6375, 1031, 15410, 14555, 1581, -3443, 1448, 5584, -529, 4247, -8020, -7486, 999, -1922, -478, -15400, -3331, -14016, -415, -9955, 323, -39, 5268, -7469, -13688, -3244, 4007, 876, 8256, -3213, -1147, 845, 15999, -234, -694, 3136, 406, 29677, 15614, -3380, 809, 16046, -223, -7856, 6636, -175, -3943, 7003, 892, -10774, -99, -15789, -891, 4891, 509, -1564, -479, -1793, -41, -606, -2195, 411, -12868, 15482, -4665, 392, 19997, -303, 396, 6611, 16181, 901, 5461, 990]}
tolerance: {} # exact
---
version: 1
name: transpose/int64_crossed_036
note: "features: rank > 4, length < 16"
op: transpose
params: {perm: [4, 1, 3, 0, 2]}
inputs:
  x: {"dtype": "int64", "shape": [1, 2, 2, 2, 4], "data": [1323228, 12915106, -1757972647, -15587978, 140806994, 37447724, -2575982, 177459, 603409, -995756311, 8269426, -734594, 2665997, -202495731, 382568241, 287692, 319421, -1023156, 19579851, 4421882, 1073356, 3297263, 81049838, -145175, -4130943, -8849998, 1900138, 16353837, -292581, 68052, 160766, -223650208]}
output: {"dtype": "int64"}
expect: {"dtype": "int64", "shape": [4, 2, 2, 1, 2], "data": [1323228, 603409, 140806994, 2665997, 319421, -4130943, 1073356, -292581, 12915106, -995756311, 37447724, -202495731, -1023156, -8849998, 3297263, 68052, -1757972647, 8269426, -2575982, 382568241, 19579851, 1900138, 81049838, 160766, -15587978, -734594, 177459, 287692, 4421882, 16353837, -145175, -223650208]}
tolerance: {} # exact
---
version: 1
name: transpose/uint8_crossed_025
note: "features: rank = 4, length < 16, the last axis in its place"
op: transpose
params: {perm: [0, 1, 2, 3]}
inputs:
  x: {"dtype": "uint8", "shape": [1, 3, 3, 1], "scale": 0.05321, "zero_point": 152, "data": [160, 135, 0, 57, 255, 118, 2, 213, 5]}
output: {"dtype": "uint8", "scale": 0.05321, "zero_point": 152}
expect: {"dtype": "uint8", "shape": [1, 3, 3, 1], "scale": 0.05321, "zero_point": 152, "data": [160, 135, 0, 57, 255, 118, 2, 213, 5]}
tolerance: {} # exact
---
name: transpose/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: transpose
params: {"perm": [1, 0]}
inputs:
  x: {"dtype": "int8", "shape": [21846, 3], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
