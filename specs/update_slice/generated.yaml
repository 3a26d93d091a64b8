version: 1
name: update_slice/float32_special
note: "special_value: NaN, infinities, zeros and subnormals are copied as they are"
op: update_slice
inputs:
  x: {"dtype": "float32", "shape": [2, 18], "data": ["nan", -1.745, "inf", 0.6291, "-inf", -2.507, -0.0, -2.799, 0.0, -2.472, 1.0e-45, -1.836, -1.0e-45, -2.331, 1.0, -2.195, -1.0, 0.1719, 3.4028235e+38, 2.209, -3.4028235e+38, 2.546, 1.1754944e-38, 4.73, -2.0, 1.827, 3.0, -1.676, 0.5, 4.016, -0.5, 3.476, 1.1754942e-38, 4.407, -3.0, 0.6618]}
  update: {"dtype": "float32", "shape": [1, 17], "data": ["nan", 3.491, "inf", 1.966, "-inf", -1.253, -0.0, 2.248, 0.0, -2.844, 1.0e-45, -0.4913, -1.0e-45, 2.019, 1.0, 2.44, -1.0]}
  start: {"dtype": "int32", "shape": [2], "data": [1, 1]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [2, 18], "data": ["nan", -1.745, "inf", 0.6291, "-inf", -2.507, -0.0, -2.799, 0.0, -2.472, 1.0e-45, -1.836, -1.0e-45, -2.331, 1.0, -2.195, -1.0, 0.1719, 3.4028235e+38, "nan", 3.491, "inf", 1.966, "-inf", -1.253, -0.0, 2.248, 0.0, -2.844, 1.0e-45, -0.4913, -1.0e-45, 2.019, 1.0, 2.44, -1.0]}
tolerance: {} # exact
---
version: 1
name: update_slice/int16_crossed_008
note: "features: length < 16, a start past the ends, x zero point 0"
op: update_slice
inputs:
  x: {"dtype": "int16", "shape": [2, 4], "scale": 0.0003522, "zero_point": 0, "data": [23387, 18324, 7501, -10603, 15605, 32767, 7286, -3963]}
  update: {"dtype": "int16", "shape": [1, 3], "scale": 0.0003522, "zero_point": 0, "data": [16445, 17875, 14752]}
  start: {"dtype": "int32", "shape": [2], "data": [-1, 3]}
output: {"dtype": "int16", "scale": 0.0003522, "zero_point": 0}
expect: {"dtype": "int16", "shape": [2, 4], "scale": 0.0003522, "zero_point": 0, "data": [23387, 16445, 17875, 14752, 15605, 32767, 7286, -3963]}
tolerance: {} # exact
---
version: 1
name: update_slice/int16_crossed_019
note: "features: rank = 4, a start past the ends, x zero point 0"
op: update_slice
inputs:
  x: {"dtype": "int16", "shape": [2, 2, 2, 17], "scale": 0.0002723, "zero_point": 0, "data": [-5176, 18775, 8532, 8459, 26548, 13538, -4852, 31631, 21817, 2675, 11099, 24133, 30944, 30968, -9390, 14364, 30251, 26345, 29301, 23701, -8793, 4950, 15543, -17770, -10612, 29041, -9010, 6586, 10751, 19608, -14598, 30661, 5366, -2710, 9529, -2987, 15314, 1072, 14153, 4407, 21777, -17735, 22502, 20461, -7551, -8955, 13160, -18132, 4052, 19135, 4665, 20906, 6373, 4668, 15015, 24560, 21914, -17853, 12184, -2494, 9149, 12955, -12849, -6936, -15626, -9869, 32609, 30235, -8207, 2231, 30287, 13513, 23217, -15896, 24685, 22705, -12378, 20610, -2982, 27343, 28751, -5239, -7391, 10947, 28341, 24840, 13702, 323, -15789, 29623, -14280, 16111, -3838, -608, 27334, 6124, -136, -1618, 18478, -16579, 32742, 29688, 21313, 20194, -7322, 24768, -12496, 26623, 11652, 14438, 9344, -13170, 15240, 15158, -472, -18417, 5539, 32767, -11986, 15350, -2549, 20848, -9841, -2462, 473, -16595, -1499, 8344, 24577, -15784, 22671, 1144, 1338, 31859, 22553, 19872]}
  update: {"dtype": "int16", "shape": [2, 1, 1, 16], "scale": 0.0002723, "zero_point": 0, "data": [-10475, 7505, -2451, -6468, 3386, -5169, 17502, -12208, 385, -18417, 11227, 32767, 8780, 5132, -3738, 29696, 28919, 2666, 13697, 25672, 11182, 4704, 7253, 11592, -7820, 13112, -13818, 4614, -5520, -12397, 9230, 12047]}
  start: {"dtype": "int32", "shape": [4], "data": [-1, -1, -1, -1]}
output: {"dtype": "int16", "scale": 0.0002723, "zero_point": 0}
expect: {"dtype": "int16", "shape": [2, 2, 2, 17], "scale": 0.0002723, "zero_point": 0, "data": [-10475, 7505, -2451, -6468, 3386, -5169, 17502, -12208, 385, -18417, 11227, 32767, 8780, 5132, -3738, 29696, 30251, 26345, 29301, 23701, -8793, 4950, 15543, -17770, -10612, 29041, -9010, 6586, 10751, 19608, -14598, 30661, 5366, -2710, 9529, -2987, 15314, 1072, 14153, 4407, 21777, -17735, 22502, 20461, -7551, -8955, 13160, -18132, 4052, 19135, 4665, 20906, 6373, 4668, 15015, 24560, 21914, -17853, 12184, -2494, 9149, 12955, -12849, -6936, -15626, -9869, 32609, 30235, 28919, 2666, 13697, 25672, 11182, 4704, 7253, 11592, -7820, 13112, -13818, 4614, -5520, -12397, 9230, 12047, 28341, 24840, 13702, 323, -15789, 29623, -14280, 16111, -3838, -608, 27334, 6124, -136, -1618, 18478, -16579, 32742, 29688, 21313, 20194, -7322, 24768, -12496, 26623, 11652, 14438, 9344, -13170, 15240, 15158, -472, -18417, 5539, 32767, -11986, 15350, -2549, 20848, -9841, -2462, 473, -16595, -1499, 8344, 24577, -15784, 22671, 1144, 1338, 31859, 22553, 19872]}
tolerance: {} # exact
---
version: 1
name: update_slice/int8_crossed_013
note: "features: rank < 2, length < 16, no margin on the last axis, a start past the ends"
op: update_slice
inputs:
  x: {"dtype": "int8", "shape": [11], "scale": 0.04947, "zero_point": -70, "data": [26, 103, -128, -78, 127, 106, 2, 86, -10, -48, -108]}
  update: {"dtype": "int8", "shape": [11], "scale": 0.04947, "zero_point": -70, "data": [-16, 24, -12, -128, -76, 127, 46, 11, 114, -39, -86]}
  start: {"dtype": "int32", "shape": [1], "data": [-1]}
output: {"dtype": "int8", "scale": 0.04947, "zero_point": -70}
expect: {"dtype": "int8", "shape": [11], "scale": 0.04947, "zero_point": -70, "data": [-16, 24, -12, -128, -76, 127, 46, 11, 114, -39, -86]}
tolerance: {} # exact
---
version: 1
name: update_slice/int8_crossed_022
note: "features: rank > 4, length < 16, a margin on the last axis alone, x zero point at an end"
op: update_slice
inputs:
  x: {"dtype": "int8", "shape": [2, 2, 2, 3, 13], "scale": 0.03623, "zero_point": -128, "file": "../tensors/8eeff7bba2ec41d6.npy"}
  update: {"dtype": "int8", "shape": [2, 2, 2, 3, 11], "scale": 0.03623, "zero_point": -128, "file": "../tensors/59835aa936b75957.npy"}
  start: {"dtype": "int32", "shape": [5], "data": [0, 0, 0, 0, 1]}
output: {"dtype": "int8", "scale": 0.03623, "zero_point": -128}
expect: {"dtype": "int8", "shape": [2, 2, 2, 3, 13], "scale": 0.03623, "zero_point": -128, "file": "../tensors/3191c8b1c660511a.npy"}
tolerance: {} # exact
---
name: update_slice/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: update_slice
params: {}
inputs:
  x: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  update: {"dtype": "int8", "scale": 0.03, "zero_point": -3, "data": [5]}
  start: {"dtype": "int32", "data": [65537]}
