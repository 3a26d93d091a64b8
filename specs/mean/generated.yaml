version: 1
name: mean/bfloat16_crossed_027
note: "features: rank > 4, length < 16, keep_dims = true"
op: mean
params: {axes: [4], keep_dims: true}
inputs:
  x: {"dtype": "bfloat16", "shape": [2, 1, 3, 2, 1], "data": [-3.234375, -3.296875, 1.4921875, -1.6328125, -4.1875, 0.6796875, -1.1796875, -4.90625, -0.86328125, -1.2109375, -4.625, -2.15625]}
output: {"dtype": "bfloat16"}
expect: {"dtype": "bfloat16", "shape": [2, 1, 3, 2, 1], "data": [-3.234375, -3.296875, 1.4921875, -1.6328125, -4.1875, 0.6796875, -1.1796875, -4.90625, -0.86328125, -1.2109375, -4.625, -2.15625]}
tolerance: {} # exact
---
version: 1
name: mean/bfloat16_crossed_031
note: "features: length < 16, the first axis reduced, keep_dims = true"
op: mean
params: {axes: [-3], keep_dims: true}
inputs:
  x: {"dtype": "bfloat16", "shape": [1, 4, 2], "data": [-4.25, -4.09375, -0.55859375, -1.9375, 0.21679688, -1.8671875, -2.171875, -2.734375]}
output: {"dtype": "bfloat16"}
expect: {"dtype": "bfloat16", "shape": [1, 4, 2], "data": [-4.25, -4.09375, -0.55859375, -1.9375, 0.21679688, -1.8671875, -2.171875, -2.734375]}
tolerance: {} # exact
---
version: 1
name: mean/bfloat16_crossed_032
note: "features: rank > 4, length < 16, other axes reduced"
op: mean
params: {axes: [-6, -3, 4]}
inputs:
  x: {"dtype": "bfloat16", "shape": [3, 3, 1, 1, 2, 6], "data": [4.28125, 6.5625, 3.15625, -2.53125, 2.765625, 0.35742188, 6.0625, 2.40625, 0.62109375, -1.5, -2.15625, -1.2734375, -2.265625, 3.046875, -0.7421875, -2.515625, -2.96875, 1.90625, 1.390625, -2.625, 6.59375, 4.78125, 6.375, 6.09375, 6.5, 0.52734375, 0.78515625, 2.140625, 4.1875, 0.171875, -0.6953125, 3.171875, -0.099121094, 5.28125, 1.21875, 0.45507812, -1.0703125, 3.203125, 0.203125, 6.65625, 1.9453125, 6.3125, 1.3125, 4.6875, 6.0, 5.34375, 3.9375, 4.9375, 0.19433594, 2.859375, -1.2265625, -1.6796875, -2.46875, 1.109375, 1.1953125, -1.3203125, 0.48632812, 4.59375, 4.53125, 0.6953125, 0.6484375, -3.046875, -0.625, 5.6875, -2.109375, 4.6875, 4.1875, 2.234375, 4.15625, 5.5, 2.203125, 4.4375, 5.90625, 3.21875, -1.359375, 0.16308594, 3.515625, 0.71484375, 2.15625, 1.25, 6.03125, -3.390625, 5.25, 4.125, 4.4375, 6.65625, 4.09375, -0.44140625, 0.3671875, 3.40625, 4.8125, -3.4375, 3.453125, -2.59375, 1.4140625, 1.2734375, 2.09375, 4.6875, 2.09375, 1.8359375, -2.4375, 4.40625, 3.796875, 0.8984375, 5.4375, -1.5390625, 2.28125, 3.625]}
output: {"dtype": "bfloat16"}
expect: {"dtype": "bfloat16", "shape": [3, 1, 6], "data": [3.109375, 3.5625, 2.4375, 0.7890625, 2.546875, 2.53125, 1.625, 0.86328125, 2.109375, 0.35742188, 1.2109375, 2.40625, 2.75, 1.4140625, 1.9609375, 3.15625, 0.890625, 2.96875]}
tolerance: {bound: {"dtype": "float32", "shape": [3, 1, 6], "data": [0.0, 0.015625, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.015625, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}}
---
version: 1
name: mean/bfloat16_special
note: "special_value: NaN and infinities reach their own sums only"
op: mean
params: {axes: [1]}
inputs:
  x: {"dtype": "bfloat16", "shape": [9, 5], "data": ["nan", -2.140625, 1.125, -2.578125, -0.84375, "inf", -0.07421875, -0.828125, -0.7734375, 0.15234375, -0.99609375, "-inf", 1.171875, -3.015625, 0.7734375, -4.125, -0.0, 0.43554688, 2.0625, -2.453125, -3.40625, -1.546875, 0.0, -2.796875, -2.578125, -2.1875, 0.14160156, -3.625, 9.1835e-41, -2.265625, 0.26953125, 1.953125, -2.1875, -9.1835e-41, -1.53125, 1.4921875, -0.38671875, -0.91796875, 2.265625, -3.0625, 1.4609375, -1.546875, -0.68359375, -1.5234375, -0.83984375]}
output: {"dtype": "bfloat16"}
expect: {"dtype": "bfloat16", "shape": [9], "data": ["nan", "inf", "-inf", -0.81640625, -2.0625, -1.5859375, -0.29882812, -0.12207031, -0.625]}
tolerance: {} # exact
---
version: 1
name: mean/float16_crossed_019
note: "features: rank < 2, length % 16 = 0, all axes reduced"
op: mean
params: {axes: [-1]}
inputs:
  x: {"dtype": "float16", "shape": [32], "data": [1.9003906, -0.03237915, 4.2734375, 1.7519531, -2.5742188, 1.4482422, 4.8007812, 2.7753906, 2.7832031, -1.8740234, 5.078125, 2.9648438, -0.52001953, 0.19799805, -1.5976562, -1.7011719, 5.4804688, -1.0234375, 4.1523438, 3.5585938, 1.546875, 0.058929443, 3.5253906, 2.0449219, 3.9414062, 1.2070312, -1.0966797, 3.9746094, -0.00096321106, 3.7148438, 0.41137695, -0.06555176]}
output: {"dtype": "float16"}
expect: {"dtype": "float16", "shape": [], "data": [1.5966797]}
tolerance: {} # exact
---
version: 1
name: mean/float32_crossed_018
note: "features: rank < 2, length even, % 16 > 0, all axes reduced"
op: mean
params: {axes: [-1]}
inputs:
  x: {"dtype": "float32", "shape": [36], "data": [2.286, 3.232, 6.208, -0.6153, 0.04051, 1.193, 5.973, 3.57, -0.7104, -0.1392, -1.557, 1.48, 5.256, 5.511, -0.9716, 0.446, 4.193, 0.3395, 4.538, 2.022, -0.4094, -0.6793, -0.6892, 2.948, 4.865, 4.721, 5.596, 1.183, 5.945, 1.25, 2.285, 5.95, 6.235, 3.659, -1.433, 4.443]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [], "data": [2.4489892]}
tolerance: {bound: {"dtype": "float32", "shape": [], "data": [5.9604645e-06]}}
---
version: 1
name: mean/float32_crossed_028
note: "features: rank > 4, length < 16, all axes reduced, keep_dims = true"
op: mean
params: {axes: [0, 1, 2, 3, -2, -1], keep_dims: true}
inputs:
  x: {"dtype": "float32", "shape": [1, 2, 3, 2, 2, 6], "data": [1.146, 3.943, 1.505, 2.159, -1.839, 4.334, 1.801, -1.234, 0.1516, -1.68, 1.169, 3.147, 1.191, -1.519, 3.685, 3.186, 1.469, 0.1654, 2.757, 5.095, -0.8627, 1.721, 2.516, 3.678, 0.6495, 4.479, -1.525, 2.442, 0.6375, -0.3448, 1.237, 2.034, 0.4122, -1.791, 3.52, 1.855, -1.728, -1.444, 4.159, 4.575, 4.149, -0.5505, 1.027, 4.319, 2.214, -0.3633, 4.553, 1.951, 0.8243, 4.209, 4.535, 3.248, -0.4276, 0.4453, -0.07746, 3.401, -1.246, 0.1967, -1.773, 3.461, 4.581, -1.093, 0.9302, 3.866, 4.191, 3.495, 0.3207, 0.6069, 1.677, 0.8494, -0.5259, -0.4477, 2.65, 4.683, 4.416, 3.926, 4.599, -1.083, 2.995, 5.07, -0.9191, 3.965, 0.6844, 4.814, -1.872, -1.108, 2.796, 4.504, -0.4514, 5.034, 5.024, 2.86, -1.136, 3.963, 3.305, 5.085, 3.006, 2.492, -0.8696, -0.7243, 1.678, 4.213, 3.551, 0.9093, 0.9591, 4.07, 2.096, -0.828, 0.9587, 4.02, -0.5554, 1.659, 0.8635, 5.035, 4.437, 5.142, -0.328, 2.639, 4.207, -1.471, 1.124, 3.504, 3.342, 1.434, 3.472, 3.189, 1.299, 0.8645, 1.636, -1.849, 0.4225, 1.834, -0.381, 4.032, -1.468, 1.468, 3.469, 2.299, -1.099, 5.059, 1.101, 3.624, -0.2242, 4.082]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [1, 1, 1, 1, 1, 1], "data": [1.8235745]}
tolerance: {bound: {"dtype": "float32", "shape": [1, 1, 1, 1, 1, 1], "data": [1.8000603e-05]}}
---
version: 1
name: mean/float32_length257
note: "index: more elements than 8 or 16 bits count"
op: mean
params: {axes: [0]}
inputs:
  x: {"dtype": "float32", "shape": [257], "file": "../tensors/29d144f381ecac77.npy"}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [], "data": [1.740853]}
tolerance: {bound: {"dtype": "float32", "shape": [], "data": [3.5643578e-05]}}
---
version: 1
name: mean/float32_usual
note: "usual: every feature is as most models have it"
op: mean
params: {axes: [2]}
inputs:
  x: {"dtype": "float32", "shape": [1, 2, 19], "data": [2.546, 1.351, 1.21, 5.174, 2.142, 6.305, 5.568, 0.4078, 5.102, 6.325, 6.132, 1.527, 1.529, 5.48, 6.12, -0.6948, 5.487, -2.427, 0.7738, -2.33, 0.6709, 0.8296, -0.7519, 5.795, 2.505, 0.823, 1.209, 5.36, 4.632, 0.9089, -0.1481, -0.03081, 5.211, 5.652, 0.6732, -2.64, 4.192, 4.191]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [1, 2], "data": [3.1609368, 1.9343047]}
tolerance: {bound: {"dtype": "float32", "shape": [1, 2], "data": [4.053116e-06, 2.7418137e-06]}}
---
version: 1
name: mean/int16_crossed_002
note: "features: rank < 2, length < 16, all axes reduced, x zero point 0, output zero point 0, keep_dims = true"
op: mean
params: {axes: [0], keep_dims: true}
inputs:
  x: {"dtype": "int16", "shape": [7], "scale": 0.0002457, "zero_point": 0, "data": [-8536, -22767, -26123, 6754, -22181, -27194, -14754]}
output: {"dtype": "int16", "scale": 0.0001599, "zero_point": 0}
expect: {"dtype": "int16", "shape": [1], "scale": 0.0001599, "zero_point": 0, "data": [-25200]}
tolerance: {} # exact
---
version: 1
name: mean/int8_blocks64
note: "tail: a length that whole vectors fill"
op: mean
params: {axes: [0]}
inputs:
  x: {"dtype": "int8", "shape": [64], "scale": 0.03893, "zero_point": -41, "data": [76, -9, -52, 96, 1, -20, 119, -26, -78, 50, -50, 106, 21, 101, -100, 33, 74, 91, -93, 9, -92, -74, 36, -92, 92, -79, 45, 19, 17, 106, -128, -73, 127, 108, -19, -33, -4, 81, 82, 115, -6, 19, -79, 41, 30, -124, 72, -127, 90, -7, 88, -52, -14, -110, 2, -66, -43, 20, 79, 70, -122, -54, 14, -35]}
output: {"dtype": "int8", "scale": 0.009532, "zero_point": -113}
expect: {"dtype": "int8", "shape": [], "scale": 0.009532, "zero_point": -113, "data": [72]}
tolerance: {} # exact
---
version: 1
name: mean/int8_crossed_017
note: "features: rank < 2, length % 16 = 0, all axes reduced, x zero point at an end, output zero point at an end, keep_dims = true"
op: mean
params: {axes: [0], keep_dims: true}
inputs:
  x: {"dtype": "int8", "shape": [16], "scale": 0.02008, "zero_point": -128, "data": [-15, -93, -8, -128, 75, 127, 5, -123, 75, 53, -13, -47, 76, -42, -8, -116]}
output: {"dtype": "int8", "scale": 0.01194, "zero_point": -128}
expect: {"dtype": "int8", "shape": [1], "scale": 0.01194, "zero_point": -128, "data": [68]}
tolerance: {} # exact
---
version: 1
name: mean/int8_crossed_021
note: "features: rank = 4, length < 16, height and width reduced, keep_dims = true"
op: mean
params: {axes: [1, 2], keep_dims: true}
inputs:
  x: {"dtype": "int8", "shape": [1, 1, 3, 5], "scale": 0.03527, "zero_point": -52, "data": [-80, 14, -91, -128, -102, 127, 3, 108, 113, 21, -3, 113, 51, -49, 115]}
output: {"dtype": "int8", "scale": 0.01821, "zero_point": -113}
expect: {"dtype": "int8", "shape": [1, 1, 1, 5], "scale": 0.01821, "zero_point": -113, "data": [16, 72, 32, -54, 10]}
tolerance: {} # exact
---
version: 1
name: mean/int8_crossed_038
note: "features: rank > 4, length < 16, other axes reduced, x zero point at an end, output zero point at an end"
op: mean
params: {axes: [1]}
inputs:
  x: {"dtype": "int8", "shape": [2, 1, 2, 2, 9], "scale": 0.02214, "zero_point": 127, "data": [-29, 77, 29, -84, 70, 55, 104, -89, 22, 71, 116, -12, -108, -1, 90, 79, 89, 51, -12, -50, -108, -93, -96, -59, -3, 36, 102, 20, 21, 51, 126, 17, 116, -124, -104, 95, -71, -26, 43, 29, -38, 117, -112, -80, 50, -36, 75, -127, -116, -128, -105, 127, -72, -101, -121, 53, -22, 21, -41, -19, 19, 48, -52, 43, 20, 95, -96, -62, -128, -62, 82, 17]}
output: {"dtype": "int8", "scale": 0.02179, "zero_point": 127}
expect: {"dtype": "int8", "shape": [2, 2, 2, 9], "scale": 0.02179, "zero_point": 127, "data": [-32, 76, 27, -87, 69, 54, 104, -92, 20, 70, 116, -14, -112, -3, 89, 78, 88, 50, -14, -53, -112, -97, -100, -62, -5, 35, 102, 18, 19, 50, 126, 15, 116, -128, -108, 94, -74, -28, 42, 27, -41, 117, -116, -83, 49, -39, 74, -128, -120, -128, -109, 127, -75, -105, -125, 52, -24, 19, -44, -21, 17, 47, -55, 42, 18, 94, -100, -65, -128, -65, 81, 15]}
tolerance: {} # exact
---
version: 1
name: mean/int8_dequantize_usual
note: "usual: every feature is as most models have it"
op: mean
params: {axes: [1], requantize: dequantize}
inputs:
  x: {"dtype": "int8", "shape": [3, 45], "scale": 0.03991, "zero_point": 36, "data": [-46, -27, -42, -59, -38, 81, -14, 65, -111, -20, 119, 81, 38, 113, 83, 28, -115, 5, -17, 119, 117, 38, 1, -97, -124, 96, 93, 12, -11, 102, -49, 58, 50, -76, -82, -113, 66, -68, 70, -61, 61, -30, -36, -29, 49, -72, -88, -55, -61, -101, 19, -17, 26, -80, 32, -40, 47, 118, 40, 10, -12, -74, -128, 127, 127, -108, -13, 100, 123, 115, -53, -82, 118, 40, -70, 39, -29, -110, 44, -123, 26, -18, -51, -102, -39, -76, -62, -53, 21, 74, -124, -73, -109, -90, -26, -88, -66, 4, 84, 122, 54, -77, -58, -98, -2, 95, -62, 91, 99, -96, -53, 123, -69, -32, -8, 113, 118, 24, -117, 21, -53, -17, -5, -58, 30, 116, 76, 124, 105, 18, 31, 70, -56, 25, 79]}
output: {"dtype": "int8", "scale": 0.01005, "zero_point": 112}
expect: {"dtype": "int8", "shape": [3], "scale": 0.01005, "zero_point": 112, "data": [-6, -73, -15]}
tolerance: {} # exact
---
version: 1
name: mean/int8_length257
note: "index: more elements than 8 or 16 bits count"
op: mean
params: {axes: [0]}
inputs:
  x: {"dtype": "int8", "shape": [257], "scale": 0.03553, "zero_point": -38, "file": "../tensors/667777ce83e36c27.npy"}
output: {"dtype": "int8", "scale": 0.006178, "zero_point": -113}
expect: {"dtype": "int8", "shape": [], "scale": 0.006178, "zero_point": -113, "data": [72]}
tolerance: {} # exact
---
version: 1
name: mean/int8_single_rounding_one_scale
note: "rounding: the output has the input's quantization"
op: mean
params: {axes: [0], requantize: single_rounding}
inputs:
  x: {"dtype": "int8", "shape": [6, 60], "scale": 0.03589, "zero_point": 27, "file": "../tensors/fc1d05a9f118cf11.npy"}
output: {"dtype": "int8", "scale": 0.03589, "zero_point": 27}
expect: {"dtype": "int8", "shape": [60], "scale": 0.03589, "zero_point": 27, "data": [53, 17, -27, -31, 51, -30, 29, 35, -20, 11, 66, 7, 73, -11, 22, -28, -34, -32, 32, -49, -20, 0, -16, 33, 9, -17, 58, 29, 35, 31, -7, -26, -25, -32, -31, 5, 6, -14, 38, -60, -45, -8, -15, 37, 11, 48, -8, -30, -35, 46, 35, -46, 28, 20, -48, -44, 45, 45, 15, -29]}
tolerance: {} # exact
---
version: 1
name: mean/int8_single_rounding_usual
note: "usual: every feature is as most models have it"
op: mean
params: {axes: [1], requantize: single_rounding}
inputs:
  x: {"dtype": "int8", "shape": [3, 45], "scale": 0.03991, "zero_point": 36, "data": [-46, -27, -42, -59, -38, 81, -14, 65, -111, -20, 119, 81, 38, 113, 83, 28, -115, 5, -17, 119, 117, 38, 1, -97, -124, 96, 93, 12, -11, 102, -49, 58, 50, -76, -82, -113, 66, -68, 70, -61, 61, -30, -36, -29, 49, -72, -88, -55, -61, -101, 19, -17, 26, -80, 32, -40, 47, 118, 40, 10, -12, -74, -128, 127, 127, -108, -13, 100, 123, 115, -53, -82, 118, 40, -70, 39, -29, -110, 44, -123, 26, -18, -51, -102, -39, -76, -62, -53, 21, 74, -124, -73, -109, -90, -26, -88, -66, 4, 84, 122, 54, -77, -58, -98, -2, 95, -62, 91, 99, -96, -53, 123, -69, -32, -8, 113, 118, 24, -117, 21, -53, -17, -5, -58, 30, 116, 76, 124, 105, 18, 31, 70, -56, 25, 79]}
output: {"dtype": "int8", "scale": 0.01005, "zero_point": 112}
expect: {"dtype": "int8", "shape": [3], "scale": 0.01005, "zero_point": 112, "data": [-6, -73, -15]}
tolerance: {} # exact
---
version: 1
name: mean/uint8_crossed_010
note: "features: length < 16, x zero point at an end, output zero point at an end"
op: mean
params: {axes: [2]}
inputs:
  x: {"dtype": "uint8", "shape": [4, 3, 7], "scale": 0.03285, "zero_point": 255, "data": [36, 251, 39, 222, 8, 176, 175, 124, 22, 246, 169, 235, 166, 98, 0, 20, 255, 87, 250, 7, 101, 252, 96, 114, 4, 96, 66, 146, 254, 210, 249, 167, 1, 37, 28, 87, 114, 8, 31, 29, 240, 71, 189, 126, 177, 91, 113, 71, 101, 197, 246, 253, 119, 9, 183, 195, 253, 201, 180, 103, 145, 161, 63, 230, 5, 140, 130, 53, 44, 41, 5, 62, 175, 47, 6, 84, 155, 112, 183, 92, 226, 98, 6, 206]}
output: {"dtype": "uint8", "scale": 0.02218, "zero_point": 255}
expect: {"dtype": "uint8", "shape": [4, 3], "scale": 0.02218, "zero_point": 255, "data": [69, 101, 29, 41, 77, 0, 61, 131, 111, 13, 0, 72]}
tolerance: {} # exact
---
version: 1
name: mean/uint8_crossed_016
note: "features: rank < 2, all axes reduced"
op: mean
params: {axes: [0]}
inputs:
  x: {"dtype": "uint8", "shape": [29], "scale": 0.03417, "zero_point": 184, "data": [36, 192, 0, 85, 255, 109, 149, 107, 25, 75, 149, 96, 80, 193, 167, 73, 122, 29, 202, 236, 10, 230, 33, 101, 86, 135, 83, 25, 7]}
output: {"dtype": "uint8", "scale": 0.01433, "zero_point": 240}
expect: {"dtype": "uint8", "shape": [], "scale": 0.01433, "zero_point": 240, "data": [55]}
tolerance: {} # exact
---
name: mean/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: mean
params: {}
inputs:
  x: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
output: {dtype: float32}
---
name: mean/long_2
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: mean
params: {"axes": [0]}
inputs:
  x: {"dtype": "int8", "shape": [2, 32769], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
output: {dtype: float32}
