version: 1
name: arg_max/float16_special
note: "special_value: NaN is passed over, but for a search that starts from one"
op: arg_max
params: {axis: 1}
inputs:
  x: {"dtype": "float16", "shape": [12, 3], "data": ["nan", 1.6767578, -2.7246094, -2.1992188, "inf", 1.6181641, 3.8164062, 3.1074219, "-inf", -1.8066406, -3.5488281, 2.8984375, -0.0, 1.5986328, -1.1269531, -1.0488281, "nan", 0.9458008, 0.5839844, 0.42993164, "inf", 3.4238281, 1.0898438, -2.3105469, "-inf", -3.5820312, -1.0595703, 1.1230469, -0.0, 2.3964844, -2.0234375, 1.3378906, "nan", -1.9892578, 2.3808594, 4.0]}
output: {"dtype": "int32"}
expect: {"dtype": "int32", "shape": [12], "data": [0, 1, 0, 2, 1, 2, 2, 0, 2, 2, 1, 2]}
tolerance: {} # exact
---
version: 1
name: arg_max/float16_ties
note: "special_value: the extreme value occurs several times"
op: arg_max
params: {axis: 1}
inputs:
  x: {"dtype": "float16", "shape": [12, 9], "data": [-4.0, -4.0, 0.0, -4.0, 0.0, 4.0, 0.0, 0.0, -4.0, 0.0, -4.0, 4.0, -4.0, 4.0, -4.0, 0.0, -4.0, -4.0, -4.0, 0.0, -4.0, -4.0, 0.0, 0.0, 0.0, 4.0, -4.0, -4.0, 4.0, -4.0, -4.0, -4.0, -4.0, 0.0, 0.0, 0.0, 0.0, 0.0, -4.0, 0.0, 0.0, -4.0, -4.0, 0.0, -4.0, -4.0, -4.0, -4.0, 0.0, 0.0, -4.0, -4.0, 0.0, -4.0, -4.0, -4.0, -4.0, -4.0, 0.0, 0.0, 0.0, 0.0, 4.0, 0.0, 0.0, 0.0, -4.0, -4.0, 0.0, 0.0, -4.0, 0.0, -4.0, -4.0, -4.0, -4.0, -4.0, -4.0, 0.0, 0.0, -4.0, 0.0, -4.0, 4.0, -4.0, 0.0, -4.0, -4.0, 0.0, -4.0, 4.0, -4.0, -4.0, -4.0, -4.0, -4.0, 0.0, 0.0, 0.0, -4.0, 0.0, -4.0, -4.0, 0.0, 4.0, -4.0, -4.0, 4.0]}
output: {"dtype": "int32"}
expect: {"dtype": "int32", "shape": [12], "data": [5, 2, 7, 1, 0, 3, 8, 0, 6, 2, 0, 5]}
tolerance: {} # exact
---
version: 1
name: arg_max/float32_crossed_015
note: "features: rank < 2, length < 16"
op: arg_max
params: {axis: 0}
inputs:
  x: {"dtype": "float32", "shape": [12], "data": [-3.626, -1.133, -3.432, 3.013, -2.128, -3.396, -2.255, -1.274, -2.324, -1.44, 1.859, 4.0]}
output: {"dtype": "int32"}
expect: {"dtype": "int32", "shape": [], "data": [11]}
tolerance: {} # exact
---
version: 1
name: arg_max/float32_crossed_021
note: "features: rank = 4, a middle axis"
op: arg_max
params: {axis: 2}
inputs:
  x: {"dtype": "float32", "shape": [1, 1, 2, 35], "data": [2.001, -0.1061, -1.4, 3.302, -0.1889, 2.823, -2.404, -2.019, -1.113, 2.599, -0.1534, 2.883, 2.144, 2.762, -1.753, 3.911, -1.782, -3.138, -1.691, 3.695, 0.0723, -3.422, -1.493, -1.925, 3.274, 0.1894, -2.782, -0.7056, -0.9022, 1.623, -1.885, -0.1205, 1.964, 3.452, -3.364, 3.374, -1.543, -1.075, -2.356, -2.138, 3.669, -1.468, -2.72, 1.225, -2.853, -0.03286, -3.151, -1.322, 3.415, -3.629, -0.1726, -0.4251, 3.94, 3.307, -0.6028, 2.612, -3.538, 1.837, 2.835, 0.481, 0.2157, -3.622, -1.442, 1.238, -3.278, 2.69, -3.041, 2.404, 3.957, 4.0]}
output: {"dtype": "int32"}
expect: {"dtype": "int32", "shape": [1, 1, 35], "data": [1, 0, 1, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 1, 0, 0, 1, 1, 1, 0, 1, 0, 1, 1, 0, 1, 0, 0, 1, 0, 1, 0, 1, 1, 1]}
tolerance: {} # exact
---
version: 1
name: arg_max/float32_length257
note: "index: more elements than 8 or 16 bits count"
op: arg_max
params: {axis: 0}
inputs:
  x: {"dtype": "float32", "shape": [257], "file": "../tensors/998805501df8e4e2.npy"}
output: {"dtype": "int32"}
expect: {"dtype": "int32", "shape": [], "data": [256]}
tolerance: {} # exact
---
version: 1
name: arg_max/float32_one_sign
note: "saturation: every value lies on the far side of 0, so that a start of 0 shows"
op: arg_max
params: {axis: 1}
inputs:
  x: {"dtype": "float32", "shape": [6, 5], "data": [-2.747, -2.733, -3.69, -3.029, -3.323, -3.06, -1.04, -0.7832, -0.9831, -1.688, -2.98, -2.811, -3.703, -2.585, -2.828, -2.732, -3.211, -3.841, -1.734, -2.955, -1.565, -3.572, -2.284, -3.26, -1.44, -3.665, -2.838, -3.86, -2.0, 4.0]}
output: {"dtype": "int32"}
expect: {"dtype": "int32", "shape": [6], "data": [1, 2, 3, 3, 4, 4]}
tolerance: {} # exact
---
version: 1
name: arg_max/int16_crossed_003
note: "features: rank = 4, a middle axis, x zero point 0"
op: arg_max
params: {axis: 2}
inputs:
  x: {"dtype": "int16", "shape": [1, 2, 3, 29], "scale": 0.0001268, "zero_point": 0, "data": [-13966, 31508, -28975, 14751, -30367, -26616, -26979, -10179, 8994, -13172, 26779, 1821, 19263, -17957, 6371, -7807, -6037, 29193, -617, -25823, -10041, -19100, 26156, 7978, 29807, 9650, -15620, 31093, 25103, -28054, -15540, -23693, 29315, 24480, 5455, 4340, -4929, -23061, -4007, -22533, -23323, -17223, -11135, 2219, -13844, 27874, 18153, 11904, -10621, -26809, -25503, -13302, 10925, 5456, -2059, 5033, 14232, 8587, 18084, -31795, -6398, -26878, 1669, -27915, -16955, -5589, -21018, -7584, 24796, 27952, -30694, 18090, 15459, 20205, -21789, 23539, -21337, 25770, 16080, 4682, -29179, 11329, -11617, 20374, 15394, -2573, -8210, 2647, -4532, -20888, -17192, 15142, -14208, 30483, -20845, 10465, 32474, 479, 15578, -25264, -15360, -10906, 26902, 17383, -727, 3123, 6088, 9308, -19670, -21007, -6252, 27380, 5373, -20459, -19890, 22065, -4014, 2701, 2676, -4032, 15233, -31930, 17272, 26373, 11534, 14041, -11657, -20173, 6016, -9124, -1028, 28986, -26651, 18780, -12557, -20794, -8925, 16402, 61, -2731, 32542, 24309, -14946, -32286, -6301, -17921, 27544, -10901, -20052, -8495, 31170, 17427, 12641, 2628, 10412, -25474, -20850, -2702, 22401, -30637, 19991, 17542, 24790, -24041, -26781, 5891, -2026, -24572, 24175, -29887, 21558, -25102, -3244, 32767]}
output: {"dtype": "int32"}
expect: {"dtype": "int32", "shape": [1, 2, 29], "data": [2, 0, 2, 1, 1, 1, 1, 1, 0, 1, 0, 2, 0, 2, 2, 2, 1, 0, 1, 2, 2, 2, 0, 2, 0, 2, 2, 0, 0, 0, 2, 1, 1, 1, 2, 0, 1, 1, 0, 0, 0, 1, 2, 1, 1, 2, 2, 0, 0, 0, 1, 1, 2, 1, 1, 1, 2, 2]}
tolerance: {} # exact
---
version: 1
name: arg_max/int16_crossed_013
note: "features: rank < 2, length % 16 = 0, x zero point 0"
op: arg_max
params: {axis: 0}
inputs:
  x: {"dtype": "int16", "shape": [16], "scale": 0.0001287, "zero_point": 0, "data": [-27455, -20214, -21276, -21352, -32602, -11548, -4576, -20951, 8207, -30432, -12098, -15734, -14503, -8004, -19622, 32767]}
output: {"dtype": "int32"}
expect: {"dtype": "int32", "shape": [], "data": [15]}
tolerance: {} # exact
---
version: 1
name: arg_max/int32_to_int64_crossed_016
note: "features: rank < 2, length < 16"
op: arg_max
params: {axis: 0}
inputs:
  x: {"dtype": "int32", "shape": [11], "data": [-1193792168, 669294197, -859526626, -1558235301, -1217120531, -807674700, -1371084195, -932580228, -958268145, 987570904, 2147483647]}
output: {"dtype": "int64"}
expect: {"dtype": "int64", "shape": [], "data": [10]}
tolerance: {} # exact
---
version: 1
name: arg_max/int8_crossed_012
note: "features: rank < 2, x zero point at an end"
op: arg_max
params: {axis: 0}
inputs:
  x: {"dtype": "int8", "shape": [33], "scale": 0.01792, "zero_point": 127, "data": [-65, -125, -78, -112, 71, 82, -106, -68, -76, -125, -73, -101, -100, -56, -89, -79, -77, -81, -106, -127, -49, -127, -70, -101, -63, -86, -107, -67, -97, -80, -79, -63, 127]}
output: {"dtype": "int32"}
expect: {"dtype": "int32", "shape": [], "data": [32]}
tolerance: {} # exact
---
version: 1
name: arg_max/int8_crossed_017
note: "features: rank = 4, length < 16, a middle axis"
op: arg_max
params: {axis: 1}
inputs:
  x: {"dtype": "int8", "shape": [3, 1, 2, 1], "scale": 0.0375, "zero_point": -23, "data": [-9, 32, 7, -109, 91, 127]}
output: {"dtype": "int32"}
expect: {"dtype": "int32", "shape": [3, 2, 1], "data": [0, 0, 0, 0, 0, 0]}
tolerance: {} # exact
---
version: 1
name: arg_max/uint8_crossed_002
note: "features: rank < 2, length < 16"
op: arg_max
params: {axis: -1}
inputs:
  x: {"dtype": "uint8", "shape": [2], "scale": 0.02458, "zero_point": 171, "data": [6, 255]}
output: {"dtype": "int32"}
expect: {"dtype": "int32", "shape": [], "data": [1]}
tolerance: {} # exact
---
name: arg_max/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: arg_max
params: {"axis": 0}
inputs:
  x: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
---
name: arg_max/long_2
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: arg_max
params: {"axis": 0}
inputs:
  x: {"dtype": "int8", "shape": [2, 32769], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
---
name: arg_max/long_3
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: arg_max
params: {"axis": 1}
inputs:
  x: {"dtype": "int8", "shape": [10923, 6], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
