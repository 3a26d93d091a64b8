version: 1
name: round/float16_special
note: "special_value: NaN, infinities, zeros, subnormals and the largest values"
op: round
inputs:
  x: {"dtype": "float16", "shape": [18], "data": ["nan", "inf", "-inf", -0.0, 0.0, 5.9604645e-08, -5.9604645e-08, 1.0, -1.0, 65504.0, -65504.0, 6.1035156e-05, -2.0, 3.0, 0.5, -0.5, 6.097555e-05, -3.0]}
output: {"dtype": "float16"}
expect: {"dtype": "float16", "shape": [18], "data": ["nan", "inf", "-inf", -0.0, 0.0, 0.0, -0.0, 1.0, -1.0, 65504.0, -65504.0, 0.0, -2.0, 3.0, 0.0, -0.0, 0.0, -3.0]}
tolerance: {} # exact
---
version: 1
name: round/float32_crossed_012
note: "features: rank < 2, length < 16"
op: round
inputs:
  x: {"dtype": "float32", "shape": [1], "data": [5.565]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [1], "data": [6.0]}
tolerance: {} # exact
---
version: 1
name: round/float32_length129
note: "index: more elements than 8 or 16 bits count"
op: round
inputs:
  x: {"dtype": "float32", "shape": [129], "data": [-11.99, 8.667, -11.02, 4.195, -2.235, 8.912, -11.34, -2.44, -12.43, -3.043, 4.518, -4.995, -0.8307, -6.702, 0.3694, -3.165, -11.99, -4.05, -3.331, -2.137, 6.079, 2.323, 3.967, -0.1781, -6.53, -1.012, -12.37, -5.679, 7.436, -3.513, 4.889, -10.97, 1.161, 5.504, -6.711, -3.084, -8.927, 6.638, 7.928, -5.292, -2.639, 5.55, -3.11, -4.832, 5.718, -6.546, -0.5374, -2.045, -11.55, -3.947, -9.252, -6.273, -0.6357, -8.418, -2.121, -6.993, 6.22, -0.09551, 8.042, -6.775, 8.144, 1.447, -5.827, -12.42, 1.185, 2.648, -9.057, -4.057, 1.113, 4.125, -5.945, 3.816, 4.856, 7.823, 1.135, 5.33, -1.03, -4.333, 4.768, 5.952, 0.4247, -9.536, -11.42, -9.63, -10.54, -12.1, 7.983, 0.8633, 0.9134, 8.11, -10.72, -1.893, 5.475, -11.28, 0.4008, -0.6234, 5.454, -10.02, -2.041, -3.661, -12.35, 5.674, -6.6, -12.85, -0.2983, -7.687, 0.1691, -11.82, -11.86, -1.425, -9.28, -6.285, 1.825, -10.86, -7.785, 8.109, 5.308, -7.941, -11.36, -6.932, 8.942, -3.765, -0.2518, -11.89, 8.737, -10.76, 5.828, -9.387, -10.87]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [129], "data": [-12.0, 9.0, -11.0, 4.0, -2.0, 9.0, -11.0, -2.0, -12.0, -3.0, 5.0, -5.0, -1.0, -7.0, 0.0, -3.0, -12.0, -4.0, -3.0, -2.0, 6.0, 2.0, 4.0, -0.0, -7.0, -1.0, -12.0, -6.0, 7.0, -4.0, 5.0, -11.0, 1.0, 6.0, -7.0, -3.0, -9.0, 7.0, 8.0, -5.0, -3.0, 6.0, -3.0, -5.0, 6.0, -7.0, -1.0, -2.0, -12.0, -4.0, -9.0, -6.0, -1.0, -8.0, -2.0, -7.0, 6.0, -0.0, 8.0, -7.0, 8.0, 1.0, -6.0, -12.0, 1.0, 3.0, -9.0, -4.0, 1.0, 4.0, -6.0, 4.0, 5.0, 8.0, 1.0, 5.0, -1.0, -4.0, 5.0, 6.0, 0.0, -10.0, -11.0, -10.0, -11.0, -12.0, 8.0, 1.0, 1.0, 8.0, -11.0, -2.0, 5.0, -11.0, 0.0, -1.0, 5.0, -10.0, -2.0, -4.0, -12.0, 6.0, -7.0, -13.0, -0.0, -8.0, 0.0, -12.0, -12.0, -1.0, -9.0, -6.0, 2.0, -11.0, -8.0, 8.0, 5.0, -8.0, -11.0, -7.0, 9.0, -4.0, -0.0, -12.0, 9.0, -11.0, 6.0, -9.0, -11.0]}
tolerance: {} # exact
---
version: 1
name: round/float32_special
note: "special_value: NaN, infinities, zeros, subnormals and the largest values"
op: round
inputs:
  x: {"dtype": "float32", "shape": [18], "data": ["nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [18], "data": ["nan", "inf", "-inf", -0.0, 0.0, 0.0, -0.0, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 0.0, -2.0, 3.0, 0.0, -0.0, 0.0, -3.0]}
tolerance: {} # exact
---
version: 1
name: round/int8_crossed_013
note: "features: rank < 2, length % 16 = 0, x zero point at an end, output zero point 0"
op: round
inputs:
  x: {"dtype": "int8", "shape": [32], "scale": 0.05052, "zero_point": 127, "data": [-106, -72, -65, 120, -87, -66, 19, -96, 82, 81, 57, -68, 26, 95, -100, 47, 83, -32, -71, 69, 4, 5, -92, 70, 30, 44, 108, -128, -51, 127, 0, 55]}
output: {"dtype": "int8", "scale": 0.09449, "zero_point": 0}
expect: {"dtype": "int8", "shape": [32], "scale": 0.09449, "zero_point": 0, "data": [-127, -106, -106, 0, -116, -106, -53, -116, -21, -21, -42, -106, -53, -21, -116, -42, -21, -85, -106, -32, -63, -63, -116, -32, -53, -42, -11, -128, -95, 0, -63, -42]}
tolerance: {} # exact
---
version: 1
name: round/int8_crossed_015
note: "features: rank < 2, length < 16"
op: round
inputs:
  x: {"dtype": "int8", "shape": [12], "scale": 0.07695, "zero_point": 10, "data": [-77, -120, -107, 78, -63, 112, -128, -108, 127, 94, 7, 55]}
output: {"dtype": "int8", "scale": 0.07059, "zero_point": 14}
expect: {"dtype": "int8", "shape": [12], "scale": 0.07059, "zero_point": 14, "data": [-85, -128, -113, 85, -71, 127, -128, -113, 127, 99, 14, 56]}
tolerance: {} # exact
---
version: 1
name: round/int8_crossed_019
note: "features: rank = 4, output zero point at an end"
op: round
inputs:
  x: {"dtype": "int8", "shape": [2, 2, 2, 33], "scale": 0.07368, "zero_point": 5, "file": "../tensors/028de7c19786bfce.npy"}
output: {"dtype": "int8", "scale": 0.03529, "zero_point": 127}
expect: {"dtype": "int8", "shape": [2, 2, 2, 33], "scale": 0.03529, "zero_point": 127, "file": "../tensors/66ce6c0fdab1128a.npy"}
tolerance: {} # exact
---
name: round/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: round
params: {}
inputs:
  x: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
output: {dtype: float32}
