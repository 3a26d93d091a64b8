version: 1
name: less_equal/bfloat16_crossed_031
note: "features: rank < 2"
op: less_equal
inputs:
  a: {"dtype": "bfloat16", "shape": [19], "data": [0.4609375, 0.4609375, 0.4609375, 0.46289062, 0.46289062, 0.4609375, 0.46289062, -0.4609375, 0.46289062, 0.46289062, -0.4609375, 0.4609375, 1.3828125, -0.46289062, 0.4609375, -0.4609375, -0.4609375, -0.46289062, 1.3828125]}
  b: {"dtype": "bfloat16", "shape": [19], "data": [0.4609375, 1.3828125, 1.3828125, 0.4609375, 0.4609375, 1.3828125, 0.4609375, 0.4609375, 0.4609375, 0.46289062, 0.4609375, 0.4609375, 1.390625, -0.4609375, 1.390625, -0.4609375, 0.46289062, 1.390625, 1.3828125]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [19], "data": [true, true, true, false, false, true, false, true, false, true, true, true, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/bfloat16_crossed_039
note: "features: rank = 4, length < 16, both inputs broadcast"
op: less_equal
inputs:
  a: {"dtype": "bfloat16", "shape": [1, 1, 1, 8], "data": [0.73828125, 2.21875, 0.73828125, -0.7421875, 0.73828125, 2.21875, 0.73828125, -0.73828125]}
  b: {"dtype": "bfloat16", "shape": [1, 3, 2, 1], "data": [0.73828125, 0.73828125, 0.73828125, 0.73828125, 0.73828125, 0.73828125]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 3, 2, 8], "data": [true, false, true, true, true, false, true, true, true, false, true, true, true, false, true, true, true, false, true, true, true, false, true, true, true, false, true, true, true, false, true, true, true, false, true, true, true, false, true, true, true, false, true, true, true, false, true, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/bfloat16_special
note: "special_value: every pair of NaN, infinities, zeros, subnormals and the largest values"
op: less_equal
inputs:
  a: {"dtype": "bfloat16", "shape": [324], "file": "../tensors/3bd8443d81ddd228.bin"}
  b: {"dtype": "bfloat16", "shape": [324], "file": "../tensors/465c7781e932391c.bin"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [324], "file": "../tensors/70da4bf2af2122c7.npy"}
tolerance: {} # exact
---
version: 1
name: less_equal/float16_crossed_038
note: "features: rank = 4, length < 16, both inputs broadcast, a column broadcast"
op: less_equal
inputs:
  a: {"dtype": "float16", "shape": [2, 3, 2, 1], "data": [-0.50439453, -0.50439453, 0.50439453, 1.5126953, -0.5048828, 0.50439453, 1.5126953, 1.5136719, -0.5048828, 1.5136719, -0.50439453, -0.50439453]}
  b: {"dtype": "float16", "shape": [4], "data": [-0.50439453, 0.50439453, 0.50439453, 1.5136719]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 3, 2, 4], "data": [true, true, true, true, true, true, true, true, false, true, true, true, false, false, false, true, true, true, true, true, false, true, true, true, false, false, false, true, false, false, false, true, true, true, true, true, false, false, false, true, true, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/float32_length129
note: "index: more elements than 8 or 16 bits count"
op: less_equal
inputs:
  a: {"dtype": "float32", "shape": [129], "data": [2.2000003, 0.73330003, 0.73330003, -0.7333, 0.7333, -0.7333, -0.7333, -0.7333, -0.73330003, 2.2, 2.2, 0.7333, 2.2, -0.7333, 0.7333, -0.7333, 2.2000003, 0.7333, 0.7333, 0.7333, 0.7333, 2.2, 0.7333, 2.2, -0.7333, 2.2, -0.7333, -0.7333, 0.7333, 0.7333, -0.7333, -0.7333, 2.2, 0.7333, -0.7333, -0.7333, 2.2, 2.2000003, 2.2, -0.7333, 2.2, 0.7333, 0.73330003, 2.2, -0.7333, -0.7333, -0.7333, -0.73330003, -0.7333, 0.7333, 0.73330003, 2.2, -0.7333, -0.7333, 2.2, -0.7333, 2.2, 2.2, -0.7333, -0.7333, 2.2, 2.2, -0.7333, 2.2, 0.73330003, -0.73330003, 0.7333, 0.7333, 2.2, 0.7333, -0.7333, -0.7333, 0.7333, 2.2, 2.2, 2.2000003, -0.7333, 0.73330003, 0.7333, 2.2, -0.7333, 0.7333, 0.7333, -0.7333, -0.7333, 0.7333, 2.2, 2.2, 2.2, 0.7333, 2.2, -0.7333, -0.7333, 2.2, 0.7333, 0.7333, 0.73330003, 2.2, 2.2, 0.7333, -0.7333, 0.7333, 2.2, 0.7333, 0.73330003, -0.7333, -0.7333, 2.2, 2.2000003, 0.7333, 0.73330003, 0.7333, 2.2, 2.2, 2.2000003, -0.7333, -0.7333, -0.7333, -0.7333, 2.2, -0.7333, 0.7333, -0.7333, 0.7333, 0.73330003, 2.2, 2.2000003, 2.2, 2.2]}
  b: {"dtype": "float32", "shape": [129], "data": [-0.7333, -0.73330003, 2.2000003, 0.73330003, 0.7333, 0.7333, 2.2000003, -0.73330003, 0.7333, -0.73330003, 0.7333, -0.73330003, 0.7333, 0.7333, 0.7333, 0.7333, 0.7333, 0.7333, 0.73330003, 0.7333, 0.7333, 0.73330003, 2.2000003, 2.2, -0.7333, 0.73330003, 0.73330003, 0.73330003, 2.2, 2.2, 0.7333, -0.73330003, -0.7333, 0.7333, 0.7333, 2.2, -0.7333, 0.7333, -0.7333, 0.7333, -0.73330003, 2.2, 0.7333, -0.73330003, 0.7333, -0.73330003, 2.2000003, 2.2, 2.2000003, 0.7333, -0.7333, 0.7333, 2.2, 0.73330003, 0.7333, 0.7333, 2.2, -0.7333, 2.2000003, -0.7333, 2.2, 2.2, 0.7333, 2.2, -0.7333, -0.7333, 0.7333, 2.2, 2.2, 2.2, 0.7333, 2.2, 2.2, 2.2, 2.2, 0.7333, 2.2000003, -0.73330003, 0.7333, -0.7333, 2.2, 2.2, 2.2, 0.7333, 0.73330003, 0.73330003, 0.7333, 0.7333, -0.7333, 0.7333, -0.7333, 2.2, 2.2, -0.7333, -0.7333, 2.2, 0.7333, -0.7333, -0.7333, 2.2, 2.2, 0.7333, -0.7333, 0.7333, 0.7333, -0.7333, 0.7333, 0.7333, 0.7333, -0.7333, 0.73330003, 2.2, -0.7333, -0.7333, 0.7333, 2.2000003, 2.2, 0.7333, 2.2, 2.2, -0.7333, -0.73330003, 2.2, 0.73330003, -0.7333, -0.7333, 0.7333, 0.73330003, 2.2]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [129], "data": [false, false, true, true, true, true, true, false, true, false, false, false, false, true, true, true, false, true, true, true, true, false, true, true, true, false, true, true, true, true, true, false, false, true, true, true, false, false, false, true, false, true, false, false, true, false, true, true, true, true, false, false, true, true, false, true, true, false, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, false, true, false, true, false, true, true, true, true, true, true, false, false, false, true, false, true, true, false, false, true, false, false, false, true, true, true, false, true, false, true, true, false, false, false, true, true, false, false, false, true, true, true, true, true, true, false, true, true, false, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/float32_length257
note: "index: more elements than 8 or 16 bits count"
op: less_equal
inputs:
  a: {"dtype": "float32", "shape": [257], "file": "../tensors/5220ba2a64360aad.npy"}
  b: {"dtype": "float32", "shape": [257], "file": "../tensors/250de408640091f9.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [257], "file": "../tensors/05f96710cc974fc6.npy"}
tolerance: {} # exact
---
version: 1
name: less_equal/float32_special
note: "special_value: every pair of NaN, infinities, zeros, subnormals and the largest values"
op: less_equal
inputs:
  a: {"dtype": "float32", "shape": [162], "data": ["nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0]}
  b: {"dtype": "float32", "shape": [162], "data": ["nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [162], "data": [false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, false, true, true, true, false, true, false, true, false, true, false, true, false, false, true, false, false, false, false, true, true, false, true, false, true, false, false, true, true, true, false, false, false, false, true, false, false, true, false, true, false, true, false, true, false, true, true, true, false, false, false, true, false, false, false, true, true, false, true, false, false, false, false, true, false, true, false, false, true, false, true, false, false, true, false, true, false, true, false, true, false, true, false, false, false, true, false, false, true, false, false, true, true, false, true, false, true, true, false, true, false, false, true, false, true, false, true, false, false, true, false, true, false, true, false, true, false, true, false, true, false, false, true, false, true, false, false, true, true, false, true, true, false, true, false, false, true, false, false, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/float32_special_part2
note: "special_value: every pair of NaN, infinities, zeros, subnormals and the largest values"
op: less_equal
inputs:
  a: {"dtype": "float32", "shape": [162], "data": ["nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0]}
  b: {"dtype": "float32", "shape": [162], "data": [3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [162], "data": [false, false, true, false, true, true, false, false, false, false, true, false, true, false, false, true, true, true, false, false, true, true, true, false, true, false, false, true, false, false, true, false, false, true, false, true, false, false, true, true, false, true, false, false, true, false, true, false, true, false, true, false, true, false, false, false, true, false, true, false, false, true, false, false, true, false, true, false, false, true, false, true, false, false, true, true, false, false, true, false, true, false, true, false, true, false, true, false, true, true, false, false, true, false, false, true, false, false, true, false, true, true, true, true, false, true, false, true, false, false, true, false, true, false, true, false, true, false, true, false, true, false, false, false, true, true, false, false, false, true, false, false, true, false, true, false, true, true, false, false, false, true, true, true, false, false, true, false, true, false, true, false, true, false, true, false, true, false, true, true, false, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/float32_to_bit_crossed_048
note: "features: rank > 4, length < 16, the first input broadcast, inner axes broadcast"
op: less_equal
inputs:
  a: {"dtype": "float32", "shape": [3, 1, 1], "data": [2.359, 2.359, 2.359]}
  b: {"dtype": "float32", "shape": [3, 1, 2, 3, 2, 1], "data": [2.359, -0.7865, -0.7865, 0.7865, -0.7865, 2.359, 0.78650004, -0.7865, -0.7865, -0.7865, 0.7865, -0.7865, 2.359, 2.3590002, 2.359, 0.78650004, 0.7865, 0.7865, -0.7865, 2.359, 2.359, 0.7865, 0.7865, -0.7865, 0.78650004, 0.78650004, 2.359, 0.7865, 2.359, -0.7865, 0.7865, -0.7865, -0.7865, 0.7865, 2.359, 2.3590002]}
output: {"dtype": "bit"}
expect: {"dtype": "bit", "shape": [3, 1, 2, 3, 2, 1], "data": [true, false, false, false, false, true, false, false, false, false, false, false, true, true, true, false, false, false, false, true, true, false, false, false, false, false, true, false, true, false, false, false, false, false, true, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/int32_crossed_028
note: "features: rank < 2, length even, % 16 > 0, the first input broadcast, one value broadcast"
op: less_equal
inputs:
  a: {"dtype": "int32", "shape": [1], "data": [-77]}
  b: {"dtype": "int32", "shape": [26], "data": [-77, 0, 0, 77, -77, -76, -77, 1, -77, -77, -77, -76, -77, -76, 0, 0, 77, -76, -77, 0, 77, -77, -77, -76, 77, 78]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [26], "data": [true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/int32_extremes
note: "overflow: the ends of the range, and values that no float holds"
op: less_equal
inputs:
  a: {"dtype": "int32", "shape": [140], "data": [2147418112, 1, 0, -2147418112, -2147418112, -2147418112, 2147418112, 2147418112, 0, 2147418112, 1, 2147418112, 0, -2147418111, -2147418112, 0, 2147418112, 0, 2147418112, -2147418112, 2147418112, 0, 0, 1, 0, 2147418113, 0, -2147418112, 2147418112, -2147418112, -2147418112, 2147418112, -2147418112, -2147418111, -2147418112, 0, -2147418111, -2147418112, 0, 0, 2147418112, 2147418112, 0, -2147418112, 0, 2147418112, -2147418111, 0, 0, 2147418112, 2147418112, 1, 2147418113, 2147418112, 0, 2147418112, 0, -2147418112, 1, -2147418112, 1, 1, -2147418112, 0, -2147418112, -2147418112, 2147418112, 0, 2147418112, -2147418112, -2147418112, 0, 2147418113, 2147418112, 0, 1, -2147418111, 0, -2147418112, 2147418112, -2147418112, 2147418113, -2147418112, -2147418111, -2147418112, 1, 0, 2147418112, 2147418112, 2147418112, 2147418112, 0, -2147418111, 0, 2147418113, 2147418112, 0, 0, -2147418111, -2147418111, 0, 2147418112, 2147418112, 2147418112, 2147418113, -2147418112, 2147418112, 2147418112, 2147418112, 2147418112, 2147418112, -2147418112, 2147418112, -2147418112, -2147418112, -2147418112, 0, -2147418112, -2147418111, 2147418112, 0, 2147418112, -2147418112, -2147418112, 2147418112, 0, 0, -2147418112, 0, 1, -2147418112, -2147418111, -2147418112, 0, 2147418113, 0, -2147418112, -2147418112, -2147418112, 2147418112]}
  b: {"dtype": "int32", "shape": [140], "data": [0, -2147418112, -2147418112, 2147418112, 2147418112, -2147418112, 2147418112, 2147418112, 0, 1, 2147418112, -2147418112, 1, 2147418113, -2147418112, 0, 0, 0, 2147418113, 1, -2147418112, 0, 2147418112, -2147418112, -2147418112, 2147418112, -2147418111, 2147418112, 2147418113, -2147418112, 2147418112, -2147418111, 1, 2147418112, 2147418113, 0, 2147418112, 0, -2147418112, -2147418112, 2147418112, -2147418112, -2147418111, -2147418112, 0, -2147418112, -2147418112, 0, 2147418112, -2147418112, 2147418113, 1, 0, 2147418112, -2147418112, -2147418112, 0, 1, -2147418112, 2147418112, 2147418113, -2147418112, 0, -2147418111, 0, 2147418112, 0, 0, 0, -2147418112, 2147418112, 2147418112, 2147418112, 1, -2147418112, -2147418112, 2147418113, -2147418112, 2147418112, 2147418112, 1, 2147418112, 0, 2147418112, 0, -2147418112, 0, 2147418113, 2147418113, 2147418112, -2147418112, -2147418111, 0, 2147418112, 2147418112, 2147418112, 2147418113, 0, -2147418112, 2147418112, 2147418112, -2147418112, 0, 0, 2147418112, 2147418112, 2147418112, 1, 0, 0, 0, 2147418113, 2147418112, 2147418112, 0, 2147418113, -2147418112, 2147418112, -2147418112, 2147418112, 2147418112, -2147418112, -2147418112, 0, -2147418112, 2147418112, 0, 0, 2147418112, -2147418112, 0, 2147418113, -2147418112, 2147418112, -2147418112, -2147418112, 2147418112, 0, 0, 2147418112]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [140], "data": [false, false, false, true, true, true, true, true, true, false, true, false, true, true, true, true, false, true, true, true, false, true, true, false, false, false, false, true, true, true, true, false, true, true, true, true, true, true, false, false, true, false, false, true, true, false, false, true, true, false, true, true, false, true, false, false, true, true, false, true, true, false, true, false, true, true, false, true, false, true, true, true, false, false, false, false, true, false, true, true, true, false, true, true, true, false, true, true, true, true, false, false, true, true, false, true, true, true, false, true, true, false, false, false, false, true, true, false, false, false, false, true, true, true, true, true, false, true, false, true, true, false, true, true, false, true, true, true, true, false, true, true, true, true, false, false, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/int64_crossed_029
note: "features: rank < 2, length % 16 = 0, the first input broadcast, one value broadcast"
op: less_equal
inputs:
  a: {"dtype": "int64", "shape": [1], "data": [-77]}
  b: {"dtype": "int64", "shape": [32], "data": [-77, 0, 0, -77, 0, 77, 77, -77, -77, 1, -76, 0, 0, -77, 0, -77, 77, 0, -77, 77, -77, 1, 77, 0, -77, 78, 78, 77, 78, 0, -77, 0]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [32], "data": [true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/int64_extremes
note: "overflow: the ends of the range, and values that no float holds"
op: less_equal
inputs:
  a: {"dtype": "int64", "shape": [70], "data": [0, 9223372032559808512, -9223372032559808512, -9223372032559808512, 0, 9223372032559808512, 0, 0, 0, 0, -9223372032559808511, 1, 0, -9223372032559808512, -9223372032559808512, -9223372032559808511, 9223372032559808513, 9223372032559808512, -9223372032559808512, 9223372032559808513, 9223372032559808512, 0, 0, 9223372032559808512, 0, 0, 9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, 0, 0, 1, 9223372032559808512, 9223372032559808512, 0, 1, 9223372032559808513, 1, 9223372032559808512, -9223372032559808512, 0, 0, 0, 9223372032559808512, 9223372032559808512, 9223372032559808512, -9223372032559808512, 0, 9223372032559808513, 9223372032559808512, -9223372032559808512, 9223372032559808512, 0, 9223372032559808512, 9223372032559808512, 0, -9223372032559808511, 9223372032559808512, 9223372032559808512, -9223372032559808512, 0, 9223372032559808512, -9223372032559808511, 0, 9223372032559808512, 0, 0, -9223372032559808512]}
  b: {"dtype": "int64", "shape": [70], "data": [1, -9223372032559808512, 9223372032559808512, 9223372032559808513, 9223372032559808512, 0, -9223372032559808512, 9223372032559808513, -9223372032559808512, -9223372032559808512, 1, -9223372032559808512, 0, -9223372032559808512, -9223372032559808511, -9223372032559808512, 9223372032559808512, -9223372032559808512, 0, 9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, -9223372032559808512, 0, 9223372032559808512, 9223372032559808513, 0, 9223372032559808512, -9223372032559808512, 0, 0, 1, 0, -9223372032559808512, 9223372032559808513, 9223372032559808512, 0, 0, 0, -9223372032559808511, 9223372032559808513, -9223372032559808512, 0, 9223372032559808513, -9223372032559808512, -9223372032559808512, 9223372032559808512, 1, 0, 0, -9223372032559808511, 0, -9223372032559808512, 0, -9223372032559808512, 0, 9223372032559808512, -9223372032559808512, -9223372032559808512, -9223372032559808512, -9223372032559808512, 0, -9223372032559808512, -9223372032559808512, 1, 9223372032559808512, 9223372032559808512, -9223372032559808512, 0]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [70], "data": [true, false, true, true, true, false, false, true, false, false, true, false, true, true, true, false, false, false, true, false, false, true, true, false, true, true, true, false, true, false, false, true, true, false, false, true, true, false, false, false, false, true, false, true, true, false, false, true, true, true, false, false, true, false, true, false, false, true, false, false, false, true, true, false, false, true, true, true, false, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/int8_blocks64
note: "tail: a length that whole vectors fill"
op: less_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [64], "scale": 0.015625, "zero_point": 59, "data": [27, 28, 60, 28, 59, 59, 59, 27, 27, 27, 27, 59, 59, 59, 27, 59, 59, 28, 27, 92, 60, 59, 60, 92, 59, 27, 59, 59, 92, 27, 27, 27, 27, 60, 27, 59, 59, 27, 27, 59, 60, 59, 91, 60, 27, 27, 91, 27, 91, 91, 59, 59, 91, 28, 91, 59, 91, 91, 27, 59, 59, 59, 91, 28]}
  b: {"dtype": "int8", "shape": [64], "scale": 0.0625, "zero_point": 54, "data": [54, 46, 54, 62, 55, 54, 54, 54, 54, 54, 47, 54, 54, 54, 54, 46, 46, 46, 54, 54, 62, 46, 63, 54, 54, 54, 62, 62, 54, 54, 55, 54, 63, 54, 46, 54, 46, 62, 63, 46, 62, 46, 62, 62, 62, 62, 54, 62, 54, 54, 55, 47, 63, 62, 62, 46, 54, 54, 46, 62, 46, 62, 62, 47]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [64], "data": [true, false, false, true, true, true, true, true, true, true, true, true, true, true, true, false, false, false, true, false, true, false, true, false, true, true, true, true, false, true, true, true, true, false, true, true, false, true, true, false, true, false, true, true, true, true, false, true, false, false, true, false, true, true, true, false, false, false, true, true, false, true, true, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/int8_crossed_023
note: "features: rank < 2, a zero point at an end"
op: less_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [17], "scale": 0.015625, "zero_point": 127, "data": [127, 127, 127, 127, 127, 95, 127, 96, 127, 95, 127, 95, 95, 127, 127, 127, 95]}
  b: {"dtype": "int8", "shape": [17], "scale": 0.0625, "zero_point": -67, "data": [-66, -67, -59, -58, -75, -75, -67, -75, -67, -67, -58, -75, -59, -59, -58, -67, -67]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [17], "data": [true, true, true, true, false, true, true, false, true, true, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/int8_crossed_024
note: "features: rank < 2, length < 16, the first input broadcast, one value broadcast, b zero point 0"
op: less_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [1], "scale": 0.015625, "zero_point": 57, "data": [89]}
  b: {"dtype": "int8", "shape": [2], "scale": 0.125, "zero_point": 0, "data": [5, 4]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2], "data": [true, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/int8_crossed_054
note: "features: rank > 4, length % 16 = 0, a later input broadcast, a zero point at an end, b zero point at an end"
op: less_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [1, 1, 2, 2, 16], "scale": 0.015625, "zero_point": 127, "data": [127, 127, 127, 127, 127, 127, 95, 127, 95, 127, 127, 127, 127, 127, 127, 127, 95, 96, 127, 127, 127, 127, 127, 95, 127, 96, 95, 127, 127, 127, 127, 95, 127, 127, 95, 127, 127, 95, 127, 127, 127, 127, 127, 95, 127, 127, 127, 96, 127, 95, 127, 127, 127, 127, 95, 95, 95, 127, 127, 127, 127, 127, 127, 127]}
  b: {"dtype": "int8", "shape": [16], "scale": 0.0625, "zero_point": 127, "data": [127, 127, 127, 127, 127, 127, 127, 119, 127, 127, 127, 127, 127, 119, 119, 127]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 1, 2, 2, 16], "data": [true, true, true, true, true, true, true, false, true, true, true, true, true, false, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, false, true, true, true, true, true, true, true, true, false, true, true, true, true, true, false, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, false, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/int8_crossed_057
note: "features: rank = 4, length < 16, both inputs broadcast, inner axes broadcast, a zero point at an end"
op: less_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [3, 1, 6], "scale": 0.015625, "zero_point": -128, "data": [-128, -128, -128, -128, -96, -128, -96, -128, -128, -127, -128, -96, -128, -128, -95, -128, -128, -96]}
  b: {"dtype": "int8", "shape": [2, 3, 2, 1], "scale": 0.0625, "zero_point": -26, "data": [-18, -18, -26, -17, -26, -26, -18, -34, -17, -34, -17, -18]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 3, 2, 6], "data": [true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, false, true, false, true, true, true, true, true, true, true, true, false, true, true, false, true, true, false, true, true, false, true, true, true, true, true, true, false, false, false, false, false, false, true, true, true, true, true, true, false, false, false, false, false, false, true, true, true, true, true, true, true, true, false, true, true, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/int8_length257
note: "index: more elements than 8 or 16 bits count"
op: less_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [257], "scale": 0.015625, "zero_point": -67, "file": "../tensors/775f4ce66000cbde.npy"}
  b: {"dtype": "int8", "shape": [257], "scale": 0.0625, "zero_point": -25, "file": "../tensors/f57732cd1fea0abf.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [257], "file": "../tensors/88ea6c46402519c8.npy"}
tolerance: {} # exact
---
version: 1
name: less_equal/int8_usual
note: "usual: every feature is as most models have it"
op: less_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [3, 45], "scale": 0.03125, "zero_point": 22, "data": [22, 38, 7, 6, 22, 22, 6, 6, 7, 38, 22, 22, 23, 6, 22, 38, 6, 6, 6, 38, 23, 22, 39, 38, 38, 22, 7, 23, 22, 23, 22, 38, 22, 39, 22, 38, 23, 22, 38, 22, 22, 22, 38, 6, 38, 22, 38, 6, 38, 22, 38, 23, 6, 6, 22, 39, 7, 39, 22, 6, 38, 22, 38, 38, 38, 22, 6, 22, 22, 6, 38, 38, 38, 6, 6, 7, 6, 39, 6, 38, 6, 22, 7, 38, 6, 23, 22, 6, 23, 38, 39, 38, 7, 22, 38, 38, 22, 7, 7, 38, 39, 6, 6, 7, 22, 39, 22, 6, 23, 6, 22, 22, 6, 22, 38, 23, 22, 39, 38, 6, 38, 22, 6, 7, 6, 38, 23, 7, 6, 22, 38, 22, 6, 38, 6]}
  b: {"dtype": "int8", "shape": [3, 45], "scale": 0.0625, "zero_point": -20, "data": [-12, -19, -28, -20, -28, -12, -11, -28, -20, -12, -11, -20, -28, -28, -20, -19, -20, -12, -20, -19, -27, -28, -20, -27, -12, -12, -28, -12, -20, -20, -28, -19, -20, -12, -19, -20, -28, -28, -11, -20, -27, -12, -12, -20, -19, -28, -20, -28, -28, -28, -19, -12, -28, -28, -20, -12, -12, -28, -20, -12, -12, -20, -12, -12, -12, -20, -20, -12, -28, -28, -28, -28, -20, -12, -11, -20, -12, -20, -12, -27, -12, -12, -20, -19, -11, -20, -20, -27, -28, -12, -20, -27, -20, -19, -12, -20, -20, -27, -28, -20, -11, -28, -27, -12, -28, -28, -28, -28, -27, -20, -12, -20, -28, -19, -28, -28, -12, -20, -20, -28, -27, -12, -12, -20, -28, -19, -28, -20, -20, -28, -28, -12, -28, -20, -28]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 45], "data": [true, false, false, true, false, true, true, true, true, true, true, true, false, true, true, false, true, true, true, false, false, false, false, false, true, true, false, true, true, false, false, false, true, false, true, false, false, false, true, true, false, true, true, true, false, false, false, true, false, false, false, true, true, true, true, false, true, false, true, true, true, true, true, true, true, true, true, true, false, true, false, false, false, true, true, true, true, false, true, false, true, true, true, false, true, false, true, true, false, true, false, false, true, true, true, false, true, true, false, false, true, true, true, true, false, false, false, true, false, true, true, true, true, true, false, false, true, false, false, true, false, true, true, true, true, false, false, true, true, false, false, true, true, false, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/int8_with_float32_crossed_013
note: "features: rank = 4, both inputs broadcast, inner axes broadcast"
op: less_equal
inputs:
  a: {"dtype": "int8", "shape": [3, 1, 2, 39], "scale": 0.015625, "zero_point": -58, "data": [-90, -90, -25, -26, -90, -25, -57, -90, -26, -26, -90, -26, -90, -90, -58, -58, -90, -58, -58, -25, -90, -90, -57, -58, -90, -57, -25, -90, -89, -58, -58, -90, -26, -90, -90, -26, -89, -26, -26, -89, -90, -26, -58, -90, -89, -26, -26, -58, -90, -57, -25, -58, -58, -26, -58, -58, -58, -58, -90, -90, -90, -58, -26, -26, -58, -25, -90, -26, -25, -58, -26, -90, -58, -89, -90, -26, -26, -58, -58, -58, -90, -58, -26, -58, -58, -90, -58, -90, -58, -90, -90, -26, -58, -90, -90, -58, -58, -90, -58, -57, -90, -58, -58, -57, -26, -58, -58, -89, -26, -89, -89, -58, -90, -90, -58, -90, -26, -58, -58, -90, -90, -89, -90, -90, -58, -26, -90, -90, -26, -58, -26, -90, -58, -90, -26, -26, -26, -90, -26, -26, -26, -26, -90, -90, -89, -58, -26, -90, -90, -26, -26, -90, -89, -57, -57, -26, -90, -26, -90, -89, -90, -26, -90, -26, -89, -26, -90, -58, -26, -90, -25, -26, -58, -90, -58, -89, -89, -58, -90, -89, -26, -58, -26, -90, -26, -26, -90, -58, -90, -90, -89, -58, -58, -89, -58, -90, -89, -90, -26, -90, -89, -58, -90, -26, -90, -90, -89, -25, -90, -58, -58, -26, -58, -90, -90, -58, -58, -26, -90, -90, -90, -58, -90, -25, -58, -90, -26, -26, -90, -89, -25, -58, -26, -26]}
  b: {"dtype": "float32", "shape": [3, 2, 2, 1], "data": [0.25, 0.25, 0.75000006, -0.25, -0.25, 0.75, -0.25, -0.25, 0.75000006, 0.25000003, -0.25, 0.75000006]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 2, 2, 39], "file": "../tensors/1bd8a7d5a9153628.npy"}
tolerance: {} # exact
---
version: 1
name: less_equal/uint8_crossed_004
note: "features: rank > 4, length < 16, the first input broadcast, inner axes broadcast, a zero point at an end, b zero point at an end"
op: less_equal
inputs:
  a: {"dtype": "uint8", "shape": [2, 1, 1, 1, 2, 4], "scale": 0.015625, "zero_point": 255, "data": [223, 255, 223, 223, 255, 255, 255, 255, 255, 224, 255, 255, 255, 255, 223, 255]}
  b: {"dtype": "uint8", "shape": [2, 3, 1, 1, 2, 4], "scale": 0.0625, "zero_point": 255, "data": [255, 255, 247, 255, 255, 255, 255, 255, 255, 255, 255, 247, 255, 247, 255, 255, 247, 255, 248, 255, 255, 255, 255, 255, 247, 255, 247, 255, 247, 255, 255, 255, 248, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 248, 255, 255, 255]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 3, 1, 1, 2, 4], "data": [true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, false, true, false, true, false, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true]}
tolerance: {} # exact
---
version: 1
name: less_equal/uint8_crossed_033
note: "features: rank < 2, length % 16 = 0, a zero point at an end, b zero point at an end"
op: less_equal
inputs:
  a: {"dtype": "uint8", "shape": [48], "scale": 0.015625, "zero_point": 255, "data": [223, 224, 255, 224, 223, 255, 223, 255, 255, 224, 223, 255, 255, 223, 223, 223, 255, 223, 255, 255, 255, 255, 255, 255, 224, 223, 255, 255, 255, 255, 255, 223, 255, 223, 255, 223, 255, 224, 255, 255, 223, 255, 255, 255, 224, 223, 255, 255]}
  b: {"dtype": "uint8", "shape": [48], "scale": 0.03125, "zero_point": 0, "data": [0, 17, 0, 0, 0, 16, 17, 16, 0, 0, 16, 0, 0, 16, 0, 16, 16, 16, 0, 0, 16, 0, 0, 0, 16, 0, 17, 0, 16, 16, 16, 0, 0, 0, 16, 0, 16, 0, 17, 1, 0, 1, 0, 1, 16, 0, 0, 0]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [48], "data": [true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
name: less_equal/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: less_equal
params: {}
inputs:
  a: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  b: {"dtype": "int8", "shape": [65538], "scale": 0.02, "zero_point": 9, "file": "../tensors/long.bin"}
---
name: less_equal/long_2
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: less_equal
params: {"arithmetic": "integer"}
inputs:
  a: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  b: {"dtype": "int8", "shape": [65538], "scale": 0.02, "zero_point": 9, "file": "../tensors/long.bin"}
