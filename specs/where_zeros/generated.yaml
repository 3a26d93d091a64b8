version: 1
name: where_zeros/bfloat16_crossed_022
note: "features: length % 16 = 0, a later input broadcast, a column broadcast"
op: where_zeros
inputs:
  mask: {"dtype": "bool", "shape": [3, 16], "data": [true, false, false, true, false, true, true, false, false, false, true, false, false, true, false, true, false, true, false, true, true, false, false, false, true, false, true, true, false, true, false, true, true, true, true, false, true, false, true, false, false, true, true, false, false, true, false, true]}
  x: {"dtype": "bfloat16", "shape": [3, 1], "data": [2.609375, -4.96875, -1.6171875]}
output: {"dtype": "bfloat16"}
expect: {"dtype": "bfloat16", "shape": [3, 16], "data": [2.609375, 0.0, 0.0, 2.609375, 0.0, 2.609375, 2.609375, 0.0, 0.0, 0.0, 2.609375, 0.0, 0.0, 2.609375, 0.0, 2.609375, 0.0, -4.96875, 0.0, -4.96875, -4.96875, 0.0, 0.0, 0.0, -4.96875, 0.0, -4.96875, -4.96875, 0.0, -4.96875, 0.0, -4.96875, -1.6171875, -1.6171875, -1.6171875, 0.0, -1.6171875, 0.0, -1.6171875, 0.0, 0.0, -1.6171875, -1.6171875, 0.0, 0.0, -1.6171875, 0.0, -1.6171875]}
tolerance: {} # exact
---
version: 1
name: where_zeros/bfloat16_crossed_047
note: "features: rank = 4, length < 16"
op: where_zeros
inputs:
  mask: {"dtype": "bool", "shape": [3, 3, 3, 10], "file": "../tensors/af64aa92c3a3ac3d.npy"}
  x: {"dtype": "bfloat16", "shape": [3, 3, 3, 10], "file": "../tensors/6a6674c8983ef7e1.bin"}
output: {"dtype": "bfloat16"}
expect: {"dtype": "bfloat16", "shape": [3, 3, 3, 10], "file": "../tensors/abf61504d432fcbf.bin"}
tolerance: {} # exact
---
version: 1
name: where_zeros/bfloat16_special
note: "mask: NaN and infinities in the mask, and in the side that is not taken"
op: where_zeros
inputs:
  mask: {"dtype": "bool", "shape": [72], "data": [true, false, false, true, true, true, true, true, false, false, true, false, true, true, false, false, false, true, true, true, true, true, true, false, true, false, false, true, true, true, false, true, false, false, true, false, true, false, true, true, true, true, true, true, false, true, false, true, true, false, false, false, true, false, false, true, false, true, false, true, true, false, true, true, true, false, true, true, true, true, false, true]}
  x: {"dtype": "bfloat16", "shape": [72], "data": [-3.0, -0.0, "nan", 0.0, "inf", "inf", "-inf", -0.0, -0.0, -0.0, 0.0, -0.0, 9.1835e-41, "-inf", -9.1835e-41, "nan", 1.0, -0.0, -1.0, "nan", 3.3895314e+38, "inf", -3.3895314e+38, "-inf", 1.1754944e-38, -0.0, -2.0, -0.0, 3.0, "inf", 0.5, "nan", -0.5, "-inf", 1.1663108e-38, "-inf", -3.0, -0.0, "nan", -0.0, "inf", 0.0, "-inf", "nan", -0.0, "-inf", 0.0, -0.0, 9.1835e-41, 0.0, -9.1835e-41, "inf", 1.0, "-inf", -1.0, "-inf", 3.3895314e+38, -0.0, -3.3895314e+38, -0.0, 1.1754944e-38, 0.0, -2.0, "inf", 3.0, 0.0, 0.5, "nan", -0.5, 0.0, 1.1663108e-38, "-inf"]}
output: {"dtype": "bfloat16"}
expect: {"dtype": "bfloat16", "shape": [72], "data": [-3.0, 0.0, 0.0, 0.0, "inf", "inf", "-inf", -0.0, 0.0, 0.0, 0.0, 0.0, 9.1835e-41, "-inf", 0.0, 0.0, 0.0, -0.0, -1.0, "nan", 3.3895314e+38, "inf", -3.3895314e+38, 0.0, 1.1754944e-38, 0.0, 0.0, -0.0, 3.0, "inf", 0.0, "nan", 0.0, 0.0, 1.1663108e-38, 0.0, -3.0, 0.0, "nan", -0.0, "inf", 0.0, "-inf", "nan", 0.0, "-inf", 0.0, -0.0, 9.1835e-41, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, "-inf", 0.0, -0.0, 0.0, -0.0, 1.1754944e-38, 0.0, -2.0, "inf", 3.0, 0.0, 0.5, "nan", -0.5, 0.0, 0.0, "-inf"]}
tolerance: {} # exact
---
version: 1
name: where_zeros/bool_crossed_051
note: "features: rank = 4, length < 16, a later input broadcast"
op: where_zeros
inputs:
  mask: {"dtype": "bool", "shape": [2, 3, 3, 2], "data": [false, false, false, true, true, false, true, true, true, false, true, false, false, true, true, true, false, true, true, false, true, false, true, false, true, false, false, true, true, true, false, true, true, false, false, true]}
  x: {"dtype": "bool", "shape": [1, 1, 1, 2], "data": [true, true]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 3, 3, 2], "data": [false, false, false, true, true, false, true, true, true, false, true, false, false, true, true, true, false, true, true, false, true, false, true, false, true, false, false, true, true, true, false, true, true, false, false, true]}
tolerance: {} # exact
---
version: 1
name: where_zeros/float16_float16_mask_crossed_011
note: "features: rank = 4, length % 16 = 0, a later input broadcast"
op: where_zeros
inputs:
  mask: {"dtype": "float16", "shape": [1, 2, 2, 32], "data": [1.2998047, 0.94140625, 0.0, 1.0, -0.40429688, 0.04067993, 1.0, 1.6865234, -0.82177734, 0.0, 1.0, 1.3271484, 1.09375, 1.0, 1.6435547, 0.61083984, 0.0, 1.0, 1.2167969, -0.8666992, 1.0, -0.9375, 1.1279297, 0.0, 1.0, -0.6064453, 0.5551758, 1.0, -0.92578125, 1.6533203, 0.0, 1.0, -0.3347168, -0.6171875, 1.0, 0.7416992, 0.1932373, 0.0, 1.0, 0.19018555, -0.004638672, 1.0, 1.5126953, -0.27246094, 0.0, 1.0, -0.62939453, -0.6357422, 1.0, -0.8310547, 1.0146484, 0.0, 1.0, 1.0185547, -0.6845703, 1.0, 0.98291016, 0.78125, 0.0, 1.0, 0.48339844, 1.0488281, 1.0, 0.7138672, 0.12097168, 0.0, 1.0, 1.2050781, 0.036621094, 1.0, 1.75, 1.4560547, 0.0, 1.0, -0.2121582, -0.40356445, 1.0, -0.5620117, 1.0800781, 0.0, 1.0, 1.6923828, -0.34423828, 1.0, 0.5698242, 0.12731934, 0.0, 1.0, -0.10510254, 0.4609375, 1.0, 1.2285156, -0.5703125, 0.0, 1.0, 1.2714844, 0.30322266, 1.0, -0.055603027, 1.0322266, 0.0, 1.0, 0.51953125, 0.16894531, 1.0, -0.5493164, 1.1435547, 0.0, 1.0, 1.1572266, 1.9101562, 1.0, -1.0664062, 1.0097656, 0.0, 1.0, 1.2548828, -0.9873047, 1.0, 0.82666016, 1.8759766, 0.0, 1.0, 0.48242188, -1.0048828, 1.0, 0.0, 1.0]}
  x: {"dtype": "float16", "shape": [1, 1, 1, 32], "data": [-2.6367188, -2.7304688, -5.8242188, 2.4375, -4.0507812, -4.0585938, 1.1074219, 2.109375, -0.9765625, -1.1015625, 1.5322266, -5.8828125, -5.34375, 0.5175781, -3.7148438, 0.5336914, -5.2617188, -5.484375, -3.3203125, -1.8046875, -2.0273438, -3.4980469, -1.9257812, 1.3505859, -4.8398438, -6.3164062, -6.7773438, -6.1484375, -5.8789062, -5.4648438, 0.57910156, 2.0566406]}
output: {"dtype": "float16"}
expect: {"dtype": "float16", "shape": [1, 2, 2, 32], "data": [-2.6367188, -2.7304688, 0.0, 2.4375, 0.0, -4.0585938, 1.1074219, 2.109375, 0.0, 0.0, 1.5322266, -5.8828125, -5.34375, 0.5175781, -3.7148438, 0.5336914, 0.0, -5.484375, -3.3203125, 0.0, -2.0273438, 0.0, -1.9257812, 0.0, -4.8398438, 0.0, -6.7773438, -6.1484375, 0.0, -5.4648438, 0.0, 2.0566406, 0.0, 0.0, -5.8242188, 2.4375, -4.0507812, 0.0, 1.1074219, 2.109375, 0.0, -1.1015625, 1.5322266, 0.0, 0.0, 0.5175781, 0.0, 0.0, -5.2617188, 0.0, -3.3203125, 0.0, -2.0273438, -3.4980469, 0.0, 1.3505859, -4.8398438, -6.3164062, 0.0, -6.1484375, -5.8789062, -5.4648438, 0.57910156, 2.0566406, -2.6367188, 0.0, -5.8242188, 2.4375, -4.0507812, -4.0585938, 1.1074219, 2.109375, 0.0, -1.1015625, 0.0, 0.0, -5.34375, 0.0, -3.7148438, 0.0, -5.2617188, -5.484375, 0.0, -1.8046875, -2.0273438, -3.4980469, 0.0, 1.3505859, 0.0, -6.3164062, -6.7773438, -6.1484375, 0.0, 0.0, 0.57910156, 2.0566406, -2.6367188, -2.7304688, 0.0, 2.4375, 0.0, -4.0585938, 1.1074219, 2.109375, -0.9765625, 0.0, 1.5322266, 0.0, -5.34375, 0.5175781, -3.7148438, 0.5336914, 0.0, -5.484375, 0.0, -1.8046875, -2.0273438, 0.0, -1.9257812, 1.3505859, -4.8398438, 0.0, -6.7773438, -6.1484375, 0.0, -5.4648438, 0.0, 2.0566406]}
tolerance: {} # exact
---
version: 1
name: where_zeros/float16_float16_mask_crossed_057
note: "features: rank > 4, length < 16"
op: where_zeros
inputs:
  mask: {"dtype": "float16", "shape": [1, 1, 1, 2, 9], "data": [1.1074219, 1.7744141, 0.0, 1.0, -0.2788086, 0.8623047, 1.0, 1.6005859, -0.6220703, 0.0, 1.0, 0.21325684, 1.9902344, 1.0, -0.5698242, 0.08288574, 0.0, 1.0]}
  x: {"dtype": "float16", "shape": [1, 1, 1, 2, 9], "data": [3.0136719, -2.65625, 0.15576172, 1.9482422, 3.1777344, 3.2617188, 1.2597656, -1.1210938, -2.4394531, 0.055419922, 0.7060547, 2.7070312, -1.6113281, 1.6572266, 4.8867188, 2.4960938, -2.7480469, 0.08538818]}
output: {"dtype": "float16"}
expect: {"dtype": "float16", "shape": [1, 1, 1, 2, 9], "data": [3.0136719, -2.65625, 0.0, 1.9482422, 0.0, 3.2617188, 1.2597656, -1.1210938, 0.0, 0.0, 0.7060547, 2.7070312, -1.6113281, 1.6572266, 0.0, 2.4960938, 0.0, 0.08538818]}
tolerance: {} # exact
---
version: 1
name: where_zeros/float16_float16_mask_special
note: "mask: NaN and infinities in the mask, and in the side that is not taken"
op: where_zeros
inputs:
  mask: {"dtype": "float16", "shape": [72], "data": [0.0, -0.0, 5.9604645e-08, -0.0, -5.9604645e-08, "-inf", 1.0, "nan", -1.0, -0.0, 65504.0, "inf", -65504.0, -0.0, 6.1035156e-05, 0.0, -2.0, -0.0, 3.0, "inf", 0.5, -0.0, -0.5, "nan", 6.097555e-05, "nan", -3.0, -0.0, "nan", "inf", "inf", "-inf", "-inf", -0.0, -0.0, "nan", 0.0, -0.0, 5.9604645e-08, "inf", -5.9604645e-08, "inf", 1.0, "nan", -1.0, "inf", 65504.0, 0.0, -65504.0, "-inf", 6.1035156e-05, "nan", -2.0, 0.0, 3.0, 0.0, 0.5, "-inf", -0.5, "nan", 6.097555e-05, "-inf", -3.0, "nan", "nan", "inf", "inf", -0.0, "-inf", "nan", -0.0, -0.0]}
  x: {"dtype": "float16", "shape": [72], "data": [0.5, "inf", -0.5, 0.0, 6.097555e-05, -0.0, -3.0, 0.0, "nan", "inf", "inf", -0.0, "-inf", "nan", -0.0, "nan", 0.0, 0.0, 5.9604645e-08, 0.0, -5.9604645e-08, "-inf", 1.0, "nan", -1.0, "nan", 65504.0, -0.0, -65504.0, "inf", 6.1035156e-05, 0.0, -2.0, -0.0, 3.0, "inf", 0.5, 0.0, -0.5, "inf", 6.097555e-05, "nan", -3.0, "-inf", "nan", "nan", "inf", -0.0, "-inf", "inf", -0.0, "inf", 0.0, "inf", 5.9604645e-08, 0.0, -5.9604645e-08, "nan", 1.0, "-inf", -1.0, "inf", 65504.0, "-inf", -65504.0, "inf", 6.1035156e-05, "inf", -2.0, "nan", 3.0, -0.0]}
output: {"dtype": "float16"}
expect: {"dtype": "float16", "shape": [72], "data": [0.0, 0.0, -0.5, 0.0, 0.0, 0.0, -3.0, 0.0, 0.0, 0.0, "inf", -0.0, 0.0, 0.0, -0.0, 0.0, 0.0, 0.0, 5.9604645e-08, 0.0, -5.9604645e-08, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0, "inf", 6.1035156e-05, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -0.5, "inf", 0.0, "nan", -3.0, 0.0, 0.0, "nan", "inf", 0.0, 0.0, 0.0, -0.0, 0.0, 0.0, 0.0, 5.9604645e-08, 0.0, -5.9604645e-08, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0, "inf", 6.1035156e-05, 0.0, 0.0, 0.0, 0.0, 0.0]}
tolerance: {} # exact
---
version: 1
name: where_zeros/float32_bit_mask_crossed_031
note: "features: rank < 2, the first input broadcast, one value broadcast"
op: where_zeros
inputs:
  mask: {"dtype": "bit", "shape": [1], "data": [true]}
  x: {"dtype": "float32", "shape": [33], "data": [-0.6123, 1.474, -1.098, -3.409, -3.005, -0.1144, -3.42, 0.8229, -3.639, -1.125, -0.9497, -3.918, 1.585, 0.5466, -0.6988, -0.115, -0.6208, -2.571, -4.206, 0.4957, 0.09483, -1.345, -3.256, -0.5009, -3.28, -1.797, 0.6162, -3.095, -2.187, -1.265, -1.606, 1.938, 2.291]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [33], "data": [-0.6123, 1.474, -1.098, -3.409, -3.005, -0.1144, -3.42, 0.8229, -3.639, -1.125, -0.9497, -3.918, 1.585, 0.5466, -0.6988, -0.115, -0.6208, -2.571, -4.206, 0.4957, 0.09483, -1.345, -3.256, -0.5009, -3.28, -1.797, 0.6162, -3.095, -2.187, -1.265, -1.606, 1.938, 2.291]}
tolerance: {} # exact
---
version: 1
name: where_zeros/float32_in_place33
note: "tail: a last element that is masked, which a kernel in place must still clear"
op: where_zeros
inputs:
  mask: {"dtype": "bool", "shape": [33], "data": [true, false, false, true, true, true, true, false, true, false, true, true, false, true, true, true, false, true, true, false, true, false, false, false, true, true, true, true, true, true, false, true, false]}
  x: {"dtype": "float32", "shape": [33], "data": [-11.5, -11.44, -0.1506, -10.36, -4.401, -3.66, -7.418, -4.495, -6.93, -10.91, -8.993, -7.545, -2.857, -4.898, -2.661, -8.168, -1.726, -5.393, -9.665, -1.342, -11.82, -8.962, -11.42, -9.974, -4.756, -11.16, -2.821, -6.352, -6.807, -6.661, -8.883, -1.071, -9.199]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [33], "data": [-11.5, 0.0, 0.0, -10.36, -4.401, -3.66, -7.418, 0.0, -6.93, 0.0, -8.993, -7.545, 0.0, -4.898, -2.661, -8.168, 0.0, -5.393, -9.665, 0.0, -11.82, 0.0, 0.0, 0.0, -4.756, -11.16, -2.821, -6.352, -6.807, -6.661, 0.0, -1.071, 0.0]}
tolerance: {} # exact
---
version: 1
name: where_zeros/float32_length129
note: "index: more elements than 8 or 16 bits count"
op: where_zeros
inputs:
  mask: {"dtype": "bool", "shape": [129], "data": [false, true, false, true, true, false, true, false, true, false, true, true, false, true, false, true, false, true, true, true, true, false, false, false, true, true, false, true, false, false, false, true, false, true, true, false, true, false, true, true, true, true, false, true, false, true, true, true, true, false, true, false, true, false, false, true, false, true, false, true, true, true, true, true, true, false, true, false, true, true, false, true, false, true, false, true, true, true, true, false, true, true, true, true, false, false, false, true, false, false, true, true, true, false, true, true, true, true, true, false, false, true, true, false, true, true, true, false, true, false, false, true, false, true, false, true, true, true, true, false, false, false, true, true, true, true, false, false, true]}
  x: {"dtype": "float32", "shape": [129], "data": [9.778, 9.095, 0.7099, 1.722, 5.245, 9.722, 10.34, 1.788, 10.52, 9.595, 1.294, 9.942, 6.029, -1.541, -0.7516, 9.229, 8.439, 4.097, 6.801, 9.218, -1.342, 4.9, 2.104, -1.908, -0.001863, 2.555, 1.026, 6.159, 1.007, -0.5524, 8.467, 3.503, -2.187, 3.76, 4.501, 8.7, 7.828, 3.136, 2.304, -0.1314, 4.213, 5.896, 3.006, -2.594, 7.354, -0.6592, 2.681, 5.309, 1.495, -1.374, 2.888, -1.322, 2.633, -3.182, 9.495, 6.914, 7.317, 0.6358, 2.504, 2.076, 4.466, 1.266, 0.6731, 2.274, 4.951, 6.051, 4.209, 1.353, 2.523, 9.694, 5.485, 1.095, 3.986, 0.8367, -0.1832, 8.111, 0.8999, -2.572, 2.426, 7.237, -3.29, -2.827, 7.022, -2.242, 5.23, -1.156, 5.502, 8.106, 3.516, 6.956, 6.225, 9.982, 2.073, 2.044, 4.712, 5.503, 7.154, 9.738, 0.09127, 8.093, 7.858, 4.519, -2.347, 6.568, 1.008, 9.097, 5.023, 8.685, -2.594, 10.52, 4.084, 4.657, 1.46, 9.179, 9.369, 6.127, 3.054, 3.772, -1.048, 5.816, 9.83, 4.336, 6.337, 3.787, -0.8953, 1.764, -1.924, 1.926, -0.7275]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [129], "data": [0.0, 9.095, 0.0, 1.722, 5.245, 0.0, 10.34, 0.0, 10.52, 0.0, 1.294, 9.942, 0.0, -1.541, 0.0, 9.229, 0.0, 4.097, 6.801, 9.218, -1.342, 0.0, 0.0, 0.0, -0.001863, 2.555, 0.0, 6.159, 0.0, 0.0, 0.0, 3.503, 0.0, 3.76, 4.501, 0.0, 7.828, 0.0, 2.304, -0.1314, 4.213, 5.896, 0.0, -2.594, 0.0, -0.6592, 2.681, 5.309, 1.495, 0.0, 2.888, 0.0, 2.633, 0.0, 0.0, 6.914, 0.0, 0.6358, 0.0, 2.076, 4.466, 1.266, 0.6731, 2.274, 4.951, 0.0, 4.209, 0.0, 2.523, 9.694, 0.0, 1.095, 0.0, 0.8367, 0.0, 8.111, 0.8999, -2.572, 2.426, 0.0, -3.29, -2.827, 7.022, -2.242, 0.0, 0.0, 0.0, 8.106, 0.0, 0.0, 6.225, 9.982, 2.073, 0.0, 4.712, 5.503, 7.154, 9.738, 0.09127, 0.0, 0.0, 4.519, -2.347, 0.0, 1.008, 9.097, 5.023, 0.0, -2.594, 0.0, 0.0, 4.657, 0.0, 9.179, 0.0, 6.127, 3.054, 3.772, -1.048, 0.0, 0.0, 0.0, 6.337, 3.787, -0.8953, 1.764, 0.0, 0.0, -0.7275]}
tolerance: {} # exact
---
version: 1
name: where_zeros/int64_crossed_049
note: "features: rank = 4, length < 16, a later input broadcast, inner axes broadcast"
op: where_zeros
inputs:
  mask: {"dtype": "bool", "shape": [2, 2, 3, 3], "data": [true, false, false, true, true, true, true, true, false, false, true, false, true, true, false, true, false, true, true, false, true, false, false, false, true, true, false, true, false, true, false, true, false, true, false, true]}
  x: {"dtype": "int64", "shape": [2, 1, 3], "data": [-164438061, -1691880935, -69201, -1234346, -32183644, 7806259]}
output: {"dtype": "int64"}
expect: {"dtype": "int64", "shape": [2, 2, 3, 3], "data": [-164438061, 0, 0, -164438061, -1691880935, -69201, -164438061, -1691880935, 0, 0, -32183644, 0, -1234346, -32183644, 0, -1234346, 0, 7806259, -164438061, 0, -69201, 0, 0, 0, -164438061, -1691880935, 0, -1234346, 0, 7806259, 0, -32183644, 0, -1234346, 0, 7806259]}
tolerance: {} # exact
---
version: 1
name: where_zeros/int64_int32_mask_crossed_050
note: "features: rank = 4, the first input broadcast, a column broadcast"
op: where_zeros
inputs:
  mask: {"dtype": "int32", "shape": [1, 1, 2, 1], "data": [0, 1]}
  x: {"dtype": "int64", "shape": [1, 1, 2, 17], "data": [-5883352, 255353, -27097927, 8105420, -50468112, -3687881, 435207, 86053, 8355810, -1912752, 89518193, -108583583, 754774, -143159519, 2105186, 1398818, -7510717, 157697, 853741652, 470309172, -41886082, 1539686, 650224, 1909705, -2009414, 678246322, -27220, -90655, 469400146, -122891, -98471, 3496016, -726753, 1708956]}
output: {"dtype": "int64"}
expect: {"dtype": "int64", "shape": [1, 1, 2, 17], "data": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 157697, 853741652, 470309172, -41886082, 1539686, 650224, 1909705, -2009414, 678246322, -27220, -90655, 469400146, -122891, -98471, 3496016, -726753, 1708956]}
tolerance: {} # exact
---
version: 1
name: where_zeros/int8_bit_mask_crossed_001
note: "features: both inputs broadcast, x zero point 0"
op: where_zeros
inputs:
  mask: {"dtype": "bit", "shape": [1, 27], "data": [true, false, false, true, true, false, true, true, false, false, true, true, true, true, true, true, false, true, false, true, true, true, true, false, true, false, true]}
  x: {"dtype": "int8", "shape": [2, 1], "scale": 0.06919, "zero_point": 0, "data": [10, 30]}
output: {"dtype": "int8", "scale": 0.06919, "zero_point": 0}
expect: {"dtype": "int8", "shape": [2, 27], "scale": 0.06919, "zero_point": 0, "data": [10, 0, 0, 10, 10, 0, 10, 10, 0, 0, 10, 10, 10, 10, 10, 10, 0, 10, 0, 10, 10, 10, 10, 0, 10, 0, 10, 30, 0, 0, 30, 30, 0, 30, 30, 0, 0, 30, 30, 30, 30, 30, 30, 0, 30, 0, 30, 30, 30, 30, 0, 30, 0, 30]}
tolerance: {} # exact
---
version: 1
name: where_zeros/int8_int8_mask_crossed_028
note: "features: rank < 2, length < 16, x zero point 0"
op: where_zeros
inputs:
  mask: {"dtype": "int8", "shape": [3], "scale": 0.01575, "zero_point": 0, "data": [107, 0, 63]}
  x: {"dtype": "int8", "shape": [3], "scale": 0.04154, "zero_point": 0, "data": [64, 25, -37]}
output: {"dtype": "int8", "scale": 0.04154, "zero_point": 0}
expect: {"dtype": "int8", "shape": [3], "scale": 0.04154, "zero_point": 0, "data": [64, 0, -37]}
tolerance: {} # exact
---
version: 1
name: where_zeros/int8_int8_mask_crossed_045
note: "features: rank = 4, length even, % 16 > 0, the first input broadcast"
op: where_zeros
inputs:
  mask: {"dtype": "int8", "shape": [22], "scale": 0.01255, "zero_point": -32, "data": [-11, 75, -32, 48, -114, -122, 48, -98, -25, -32, 48, 114, 127, 48, -75, 13, -32, 48, -75, 78, -32, 48]}
  x: {"dtype": "int8", "shape": [2, 1, 3, 22], "scale": 0.03146, "zero_point": 66, "data": [9, 101, 34, 46, 63, -9, -128, 107, 127, -104, -54, 24, 56, 61, 96, 110, 83, -88, -99, 23, -72, 17, 110, 40, 95, 45, -98, 88, -18, -10, -76, -79, -35, -25, -97, 43, 41, 44, 16, -101, 86, 6, 49, 52, -109, -58, 123, -21, 85, -51, 36, -121, -18, -51, 111, -61, -49, -95, -121, -96, 91, -80, -22, -52, 72, 119, 126, 41, -85, -125, -31, -77, 93, -8, -16, -5, -40, 3, 68, 34, 91, 56, 71, -93, 77, 44, 35, -83, -87, -63, 21, -120, -97, -17, 53, 111, -55, -106, -74, 75, 39, -46, -119, 110, 88, 1, -32, -62, -24, -107, 71, -52, -62, -20, -107, -38, 73, -83, -87, 65, 16, -127, 95, -65, 78, 36, -106, 77, 70, 123, -56, -77]}
output: {"dtype": "int8", "scale": 0.03146, "zero_point": 66}
expect: {"dtype": "int8", "shape": [2, 1, 3, 22], "scale": 0.03146, "zero_point": 66, "data": [9, 101, 66, 46, 66, 66, -128, 66, 127, 66, -54, 24, 56, 61, 66, 110, 66, -88, 66, 23, 66, 17, 110, 40, 66, 45, 66, 66, -18, 66, -76, 66, -35, -25, -97, 43, 66, 44, 66, -101, 66, 6, 66, 52, -109, -58, 66, -21, 66, 66, 36, 66, -18, 66, 111, -61, -49, -95, 66, -96, 66, -80, 66, -52, 66, 119, 126, 41, 66, -125, 66, 66, 93, 66, -16, 66, -40, 3, 68, 34, 66, 56, 66, -93, 66, 44, 66, -83, -87, -63, 66, -120, 66, 66, 53, 66, -55, 66, -74, 75, 39, -46, 66, 110, 66, 1, 66, -62, 66, -107, 71, -52, 66, -20, 66, 66, 73, 66, -87, 66, 16, -127, 95, -65, 66, 36, 66, 77, 66, 123, 66, -77]}
tolerance: {} # exact
---
version: 1
name: where_zeros/int8_int8_mask_crossed_076
note: "features: rank > 4, length even, % 16 > 0, a later input broadcast, inner axes broadcast, x zero point 0"
op: where_zeros
inputs:
  mask: {"dtype": "int8", "shape": [2, 1, 1, 2, 28], "scale": 0.01575, "zero_point": 0, "data": [98, -25, 0, 63, 8, -54, 63, 17, 77, 0, 63, 58, 85, 63, -56, 107, 0, 63, 101, -5, 63, 91, 37, 0, 63, 101, 6, 63, 76, 40, 0, 63, 62, 16, 63, 7, -1, 0, 63, 21, -60, 63, 115, 25, 0, 63, 63, -2, 63, -76, 120, 0, 63, 65, -48, 63, -6, 100, 0, 63, 58, -14, 63, 12, 98, 0, 63, 85, 16, 63, -60, 43, 0, 63, -74, -8, 63, 8, 111, 0, 63, -22, 80, 63, -43, -48, 0, 63, 10, 9, 63, -2, 17, 0, 63, -53, -43, 63, 16, 19, 0, 63, 25, 59, 63, 55, 119, 0, 63, 35, 0, 63]}
  x: {"dtype": "int8", "shape": [2, 1, 1, 1, 28], "scale": 0.07085, "zero_point": 0, "data": [8, 59, 53, 76, 68, 124, 13, -6, 5, -33, 12, 19, 38, -68, 121, 127, 83, 63, 60, -48, 13, 125, 28, 28, -43, -44, -44, 4, 110, 23, 79, -32, 31, 118, -68, -43, 70, 49, 107, 25, 21, 115, 111, 93, -1, 5, -56, -63, -28, 28, 21, 46, 37, 103, 18, -45]}
output: {"dtype": "int8", "scale": 0.07085, "zero_point": 0}
expect: {"dtype": "int8", "shape": [2, 1, 1, 2, 28], "scale": 0.07085, "zero_point": 0, "data": [8, 0, 0, 76, 68, 0, 13, -6, 5, 0, 12, 19, 38, -68, 0, 127, 0, 63, 60, 0, 13, 125, 28, 0, -43, -44, -44, 4, 8, 59, 0, 76, 68, 124, 13, -6, 0, 0, 12, 19, 0, -68, 121, 127, 0, 63, 60, 0, 13, 0, 28, 0, -43, -44, 0, 4, 0, 23, 0, -32, 31, 0, -68, -43, 70, 0, 107, 25, 21, 115, 0, 93, 0, 5, 0, 0, -28, 28, 21, 0, 37, 0, 18, -45, 0, 0, 0, -32, 31, 118, -68, 0, 70, 0, 107, 0, 0, 115, 111, 93, 0, 5, -56, -63, -28, 28, 21, 0, 37, 103, 0, -45]}
tolerance: {} # exact
---
version: 1
name: where_zeros/uint8_crossed_062
note: "features: rank = 4, length < 16, a later input broadcast, one value broadcast"
op: where_zeros
inputs:
  mask: {"dtype": "bool", "shape": [3, 1, 3, 1], "data": [false, false, false, true, true, false, true, false, true]}
  x: {"dtype": "uint8", "shape": [1, 1, 1, 1], "scale": 0.05187, "zero_point": 196, "data": [214]}
output: {"dtype": "uint8", "scale": 0.05187, "zero_point": 196}
expect: {"dtype": "uint8", "shape": [3, 1, 3, 1], "scale": 0.05187, "zero_point": 196, "data": [196, 196, 196, 214, 214, 196, 214, 196, 214]}
tolerance: {} # exact
---
name: where_zeros/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: where_zeros
params: {}
inputs:
  mask: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -50, "file": "../tensors/long.bin"}
  x: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
