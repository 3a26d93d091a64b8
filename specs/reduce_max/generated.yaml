version: 1
name: reduce_max/float16_crossed_015
note: "features: rank < 2, length < 16, all axes reduced, keep_dims = true"
op: reduce_max
params: {axes: [0], keep_dims: true}
inputs:
  x: {"dtype": "float16", "shape": [7], "data": [-2.5390625, -3.4023438, 1.1376953, -0.5107422, -3.453125, -3.6386719, 4.0]}
output: {"dtype": "float16"}
expect: {"dtype": "float16", "shape": [1], "data": [4.0]}
tolerance: {} # exact
---
version: 1
name: reduce_max/float16_special
note: "special_value: NaN is passed over, but for a search that starts from one"
op: reduce_max
params: {axes: [1]}
inputs:
  x: {"dtype": "float16", "shape": [12, 3], "data": ["nan", 1.6767578, -2.7246094, -2.1992188, "inf", 1.6181641, 3.8164062, 3.1074219, "-inf", -1.8066406, -3.5488281, 2.8984375, -0.0, 1.5986328, -1.1269531, -1.0488281, "nan", 0.9458008, 0.5839844, 0.42993164, "inf", 3.4238281, 1.0898438, -2.3105469, "-inf", -3.5820312, -1.0595703, 1.1230469, -0.0, 2.3964844, -2.0234375, 1.3378906, "nan", -1.9892578, 2.3808594, 4.0]}
output: {"dtype": "float16"}
expect: {"dtype": "float16", "shape": [12], "data": [1.6767578, "inf", 3.8164062, 2.8984375, 1.5986328, 0.9458008, "inf", 3.4238281, -1.0595703, 2.3964844, 1.3378906, 4.0]}
tolerance: {} # exact
---
version: 1
name: reduce_max/float32_blocks64
note: "tail: a length that whole vectors fill"
op: reduce_max
params: {axes: [0]}
inputs:
  x: {"dtype": "float32", "shape": [64], "data": [-2.818, -3.607, -2.522, -3.816, -3.864, -2.608, -2.371, -1.403, -3.42, -3.185, -2.516, -3.365, -3.092, -1.782, -2.43, -3.481, -2.424, -3.32, -1.494, -2.738, -2.85, -3.07, -1.53, -0.6118, -1.658, -2.31, -3.502, -3.501, -1.436, -2.023, -3.246, -2.152, -2.105, -3.319, -3.688, -3.872, -3.33, -1.325, -3.965, -3.422, -2.985, -3.206, -2.774, -1.508, -2.123, -3.649, -2.939, -2.536, -1.357, -3.775, -2.809, -3.629, -3.83, -3.515, -2.621, -3.519, -3.055, -1.539, -1.903, -2.56, -3.792, -1.605, -1.574, 4.0]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [], "data": [4.0]}
tolerance: {} # exact
---
version: 1
name: reduce_max/float32_length257
note: "index: more elements than 8 or 16 bits count"
op: reduce_max
params: {axes: [0]}
inputs:
  x: {"dtype": "float32", "shape": [257], "file": "../tensors/998805501df8e4e2.npy"}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [], "data": [4.0]}
tolerance: {} # exact
---
version: 1
name: reduce_max/float32_one_sign
note: "saturation: every value lies on the far side of 0, so that a start of 0 shows"
op: reduce_max
params: {axes: [1]}
inputs:
  x: {"dtype": "float32", "shape": [6, 5], "data": [-2.747, -2.733, -3.69, -3.029, -3.323, -3.06, -1.04, -0.7832, -0.9831, -1.688, -2.98, -2.811, -3.703, -2.585, -2.828, -2.732, -3.211, -3.841, -1.734, -2.955, -1.565, -3.572, -2.284, -3.26, -1.44, -3.665, -2.838, -3.86, -2.0, 4.0]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [6], "data": [-2.733, -0.7832, -2.585, -1.734, -1.44, 4.0]}
tolerance: {} # exact
---
version: 1
name: reduce_max/int16_crossed_002
note: "features: rank < 2, all axes reduced, x zero point 0"
op: reduce_max
params: {axes: [0]}
inputs:
  x: {"dtype": "int16", "shape": [21], "scale": 0.0001475, "zero_point": 0, "data": [-24656, -16081, -10010, -20594, -28972, -29924, -12164, -26847, -12381, -23631, -15062, -25693, -13764, -26201, -23058, -27842, -12214, -31420, -24732, -14040, 32767]}
output: {"dtype": "int16", "scale": 0.0001475, "zero_point": 0}
expect: {"dtype": "int16", "shape": [], "scale": 0.0001475, "zero_point": 0, "data": [32767]}
tolerance: {} # exact
---
version: 1
name: reduce_max/int16_crossed_020
note: "features: rank = 4, length < 16, height and width reduced, x zero point 0"
op: reduce_max
params: {axes: [1, 2]}
inputs:
  x: {"dtype": "int16", "shape": [1, 3, 3, 10], "scale": 0.0001469, "zero_point": 0, "data": [-18611, 12537, -15051, -21887, -11327, -13928, -15280, -12399, -18326, 20491, -32695, -12777, -8552, -10694, 6872, -19899, -20928, -10511, -18750, -29718, -25787, -25191, -26721, -28314, -14413, -14861, 14862, -26171, 11670, 2819, 13518, -23206, -29429, -4998, -10622, -18232, -30066, 13963, -12293, -21993, -15473, 29136, -27414, -11446, -23677, -20197, -26825, -20162, -19266, -382, -25416, -17093, -30018, -28918, -13188, -15712, -32074, -31292, -16526, -14441, -11279, -10154, -20881, -12054, -10291, -10632, -17645, -28428, -29829, -29543, -24639, -18041, 22094, -12061, -6321, -7433, -31647, -12598, -21553, -19822, 26860, 8459, -11587, -20784, -18157, -18153, -19392, -20294, -30913, 32767]}
output: {"dtype": "int16", "scale": 0.0001469, "zero_point": 0}
expect: {"dtype": "int16", "shape": [1, 10], "scale": 0.0001469, "zero_point": 0, "data": [26860, 29136, 22094, -4998, 6872, -7433, 14862, 13963, 11670, 32767]}
tolerance: {} # exact
---
version: 1
name: reduce_max/int16_crossed_026
note: "features: rank > 4, length < 16, all axes reduced, x zero point 0"
op: reduce_max
inputs:
  x: {"dtype": "int16", "shape": [3, 1, 3, 3, 6], "scale": 0.0002048, "zero_point": 0, "data": [-19141, -13312, -30616, -12781, -16173, -17438, -21707, -19459, -27477, -28446, -18366, -21603, -25851, -14458, -11559, -19827, -13819, -31350, -14554, -29247, -10562, -12353, -23901, -13758, -10295, -14687, -28994, -20672, -26962, -30485, -15671, -11619, -16745, -29020, -19505, -17602, -29397, -29471, -29901, -27272, -32582, -30018, -18391, -13455, -26981, -26157, -31601, -20809, -14654, -30478, -15604, -27348, -26589, -13738, -22884, -28777, -28534, -29574, -27521, -22364, -22504, -28664, -19847, -25181, -16586, -32235, -14792, 32216, -22549, -18619, -28939, -19777, -12361, -20024, -23773, -29910, -21120, -12460, -17411, -11536, -23741, -27438, -20573, -18343, -10154, -31598, -20503, -32240, -25322, -17339, -19071, -21183, -19440, -21129, -30898, -14491, -27933, -9912, -11403, -19544, -10282, -30343, -17952, -21701, -19842, -13725, -23543, -25074, -18662, -18522, -31214, -21906, -31798, -15710, -16226, -17764, -22363, -19399, -19341, -31190, -21416, -23269, -30225, -11748, -28210, -27062, -10782, -27592, -19885, -21083, -30078, -19182, -15375, -32502, -30128, -28529, -32274, -26189, -27818, -18288, -21246, 10522, -25148, -29326, -15631, -27255, -10444, -10231, -14492, -19559, -31102, -18465, -21068, -22447, -30003, -12875, -28952, -16342, -10794, -25685, -32305, 32767]}
output: {"dtype": "int16", "scale": 0.0002048, "zero_point": 0}
expect: {"dtype": "int16", "shape": [], "scale": 0.0002048, "zero_point": 0, "data": [32767]}
tolerance: {} # exact
---
version: 1
name: reduce_max/int8_crossed_001
note: "features: length < 16, x zero point at an end, keep_dims = true"
op: reduce_max
params: {axes: [1], keep_dims: true}
inputs:
  x: {"dtype": "int8", "shape": [2, 1], "scale": 0.02034, "zero_point": -128, "data": [-8, 127]}
output: {"dtype": "int8", "scale": 0.02034, "zero_point": -128}
expect: {"dtype": "int8", "shape": [2, 1], "scale": 0.02034, "zero_point": -128, "data": [-8, 127]}
tolerance: {} # exact
---
version: 1
name: reduce_max/int8_crossed_012
note: "features: length < 16, all axes reduced, keep_dims = true"
op: reduce_max
params: {axes: [0, 1], keep_dims: true}
inputs:
  x: {"dtype": "int8", "shape": [5, 7], "scale": 0.02624, "zero_point": 59, "data": [-102, -116, -85, -44, -43, -112, -98, -75, -127, -80, -46, -88, -57, -127, -95, -77, -67, -49, -102, -53, -42, -39, -108, -81, -39, -123, -40, -87, -122, -52, -86, -52, -125, -84, 127]}
output: {"dtype": "int8", "scale": 0.02624, "zero_point": 59}
expect: {"dtype": "int8", "shape": [1, 1], "scale": 0.02624, "zero_point": 59, "data": [127]}
tolerance: {} # exact
---
version: 1
name: reduce_max/int8_crossed_030
note: "features: rank > 4, length < 16, keep_dims = true"
op: reduce_max
params: {axes: [4], keep_dims: true}
inputs:
  x: {"dtype": "int8", "shape": [1, 2, 2, 3, 4], "scale": 0.02253, "zero_point": 52, "data": [23, 69, -75, 13, 36, 14, -65, -66, 27, 69, -127, -39, 43, -7, -108, 36, 16, -52, 46, -118, 45, 8, -64, -45, -27, -63, 101, -98, 73, 92, 102, 66, -119, -21, -108, -22, -122, -87, -1, -69, -119, -56, -75, 53, 77, 42, 120, 127]}
output: {"dtype": "int8", "scale": 0.02253, "zero_point": 52}
expect: {"dtype": "int8", "shape": [1, 2, 2, 3, 1], "scale": 0.02253, "zero_point": 52, "data": [69, 36, 69, 43, 46, 45, 101, 102, -21, -1, 53, 127]}
tolerance: {} # exact
---
name: reduce_max/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: reduce_max
params: {"axes": [0]}
inputs:
  x: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
---
name: reduce_max/long_2
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: reduce_max
params: {"axes": [0]}
inputs:
  x: {"dtype": "int8", "shape": [2, 32769], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
---
name: reduce_max/long_3
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: reduce_max
params: {"axes": [1]}
inputs:
  x: {"dtype": "int8", "shape": [10923, 6], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
