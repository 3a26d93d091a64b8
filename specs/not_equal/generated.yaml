version: 1
name: not_equal/float32_both_broadcast
note: "layout: each input is broadcast along an axis of the other"
op: not_equal
inputs:
  a: {"dtype": "float32", "shape": [3, 1, 7], "data": [-0.9935, -0.9935, 2.98, 0.9935, -0.9935, 2.9800003, 0.9935, 0.9935, 0.9935, 2.98, -0.9935, -0.99350005, 2.98, -0.99350005, 0.9935, -0.9935, 0.9935, 2.98, 2.98, 0.9935, 0.9935]}
  b: {"dtype": "float32", "shape": [4, 1], "data": [2.9800003, 2.98, 0.9935, 2.98]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 4, 7], "data": [true, true, true, true, true, false, true, true, true, false, true, true, true, true, true, true, true, false, true, true, false, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, false, true, false, false, true, true, true, true, true, true, true, false, true, true, false, true, true, true, true, true, true, true, true, true, true, true, false, false, true, true, false, true, false, true, true, false, false, true, true, true, false, false, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/float32_length129
note: "index: more elements than a signed byte counts"
op: not_equal
inputs:
  a: {"dtype": "float32", "shape": [129], "data": [-0.4044, 0.4044, 1.213, 1.213, -0.4044, 1.213, 0.4044, 1.213, 0.4044, -0.40440002, 1.213, -0.4044, -0.40440002, 1.213, 0.4044, 1.213, -0.4044, 1.2130002, -0.40440002, 1.213, -0.40440002, 0.4044, 0.4044, -0.4044, 0.4044, -0.4044, 0.4044, -0.40440002, 0.4044, -0.4044, -0.4044, 1.213, -0.4044, 0.4044, -0.40440002, 0.4044, -0.4044, 1.213, 1.213, 0.4044, -0.4044, 1.2130002, -0.4044, -0.4044, 1.2130002, 1.213, 1.2130002, 0.4044, 0.4044, 1.2130002, 0.40440002, 1.213, -0.4044, -0.4044, -0.4044, -0.40440002, -0.4044, 1.213, 1.213, 1.213, -0.4044, 0.40440002, 0.4044, -0.4044, 1.213, 0.4044, -0.4044, 1.213, 1.213, 0.40440002, 0.4044, -0.4044, 1.213, -0.4044, -0.40440002, -0.4044, -0.4044, 1.213, 1.213, 1.213, 1.213, 0.40440002, 1.213, 1.213, 1.2130002, 1.213, 1.213, 1.2130002, -0.40440002, 0.40440002, 0.40440002, 1.213, -0.40440002, -0.4044, -0.4044, 1.213, 1.213, -0.4044, 0.4044, 1.213, -0.4044, -0.4044, 1.213, 1.213, 1.2130002, 1.2130002, -0.4044, 1.213, -0.4044, 1.213, 0.4044, 1.2130002, -0.4044, 1.213, 1.213, -0.4044, 0.4044, 0.4044, 0.4044, -0.4044, 1.213, 0.40440002, 1.213, 0.4044, 0.40440002, -0.4044, 0.4044, 1.213, -0.4044]}
  b: {"dtype": "float32", "shape": [129], "data": [-0.4044, 0.40440002, -0.4044, 1.213, 1.2130002, 1.213, -0.4044, 0.4044, 1.213, 1.213, 0.4044, 0.4044, -0.40440002, -0.4044, 1.213, -0.4044, 0.4044, -0.4044, 1.213, 1.213, 1.2130002, 0.40440002, 0.4044, -0.4044, 0.4044, 0.4044, -0.40440002, 1.213, 0.4044, 0.4044, 0.4044, 1.2130002, 1.213, -0.4044, -0.4044, -0.40440002, 0.40440002, 1.213, -0.4044, 1.2130002, 0.40440002, -0.40440002, 0.4044, 0.4044, 1.2130002, 1.213, 0.4044, 1.213, -0.4044, -0.4044, -0.4044, 0.4044, 0.4044, -0.4044, -0.4044, 1.2130002, 0.4044, 0.4044, 0.40440002, 0.4044, 0.40440002, -0.40440002, 0.40440002, 0.40440002, 1.2130002, -0.4044, 0.40440002, 1.213, -0.40440002, 0.4044, 1.213, 1.213, 0.4044, 0.4044, 0.4044, 1.213, -0.4044, 1.213, -0.4044, -0.4044, 1.213, 1.213, 0.40440002, -0.4044, 0.4044, 0.4044, 1.213, 1.213, -0.4044, 1.213, 0.4044, 0.40440002, 1.213, -0.4044, -0.4044, 1.213, -0.4044, 0.4044, -0.4044, 1.213, 1.213, -0.40440002, 0.40440002, -0.40440002, 1.213, -0.4044, -0.4044, -0.4044, 1.213, 0.40440002, 1.213, 1.213, 1.213, 0.4044, -0.40440002, 1.213, 1.213, -0.4044, 0.40440002, 1.2130002, -0.4044, -0.40440002, 0.40440002, 0.4044, 0.4044, 0.4044, 1.213, -0.4044, 1.213]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [129], "data": [false, true, true, false, true, false, true, true, true, true, true, true, false, true, true, true, true, true, true, false, true, true, false, false, false, true, true, true, false, true, true, true, true, true, true, true, true, false, true, true, true, true, true, true, false, false, true, true, true, true, true, true, true, false, false, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, false, false, true, true, false, true, true, true, true, true, false, true, true, true, true, true, true, false, false, false, true, true, true, false, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/float32_length257
note: "index: more elements than a byte counts"
op: not_equal
inputs:
  a: {"dtype": "float32", "shape": [257], "file": "../tensors/52adba51e4cfe2ff.npy"}
  b: {"dtype": "float32", "shape": [257], "file": "../tensors/b1414834de9378c6.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [257], "file": "../tensors/a8234ad4a0cb4e66.npy"}
tolerance: {} # exact
---
version: 1
name: not_equal/float32_special
note: "special_value: every pair of NaN, infinities, zeros, subnormals and the largest values"
op: not_equal
inputs:
  a: {"dtype": "float32", "shape": [162], "data": ["nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0]}
  b: {"dtype": "float32", "shape": [162], "data": ["nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [162], "data": [true, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/float32_special_6k
note: "special_value: every pair of NaN, infinities, zeros, subnormals and the largest values"
op: not_equal
inputs:
  a: {"dtype": "float32", "shape": [339], "file": "../tensors/a8d7319d54f6e37a.npy"}
  b: {"dtype": "float32", "shape": [339], "file": "../tensors/ade5b45dedf06cb9.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [339], "file": "../tensors/da44d846be553bae.npy"}
tolerance: {} # exact
---
version: 1
name: not_equal/float32_square_row
note: "layout: a row against a square, where the wrong axis does not crash"
op: not_equal
inputs:
  a: {"dtype": "float32", "shape": [7, 7], "data": [1.804, -0.60130006, 0.60130006, 0.6013, -0.60130006, 0.60130006, 1.804, 1.804, -0.6013, 0.6013, 0.6013, 0.60130006, -0.60130006, -0.60130006, -0.60130006, 0.6013, 1.804, 1.804, -0.6013, -0.6013, 1.8040001, 0.60130006, 1.804, 0.6013, 1.804, 0.60130006, 0.6013, 1.804, -0.60130006, 0.6013, 1.804, -0.6013, -0.6013, 1.804, 0.6013, 1.804, -0.60130006, 0.6013, -0.60130006, 1.804, 0.6013, -0.6013, -0.6013, 0.6013, 0.6013, 1.8040001, -0.6013, 1.804, 1.804]}
  b: {"dtype": "float32", "shape": [7], "data": [1.8040001, 0.6013, 0.6013, 1.804, 1.804, 0.6013, -0.6013]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [7, 7], "data": [true, true, true, true, true, true, true, true, true, false, true, true, true, true, true, false, true, false, true, true, true, true, true, false, false, true, false, true, true, false, true, true, true, true, true, true, true, false, true, false, false, false, true, false, false, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/float32_tail31
note: "tail: a length around a multiple of the vector width"
op: not_equal
inputs:
  a: {"dtype": "float32", "shape": [31], "data": [0.9104, 0.9104, 0.9104, -0.9104, -0.9104, 0.9104, 0.91040003, 0.9104, 2.731, 0.9104, 0.9104, 0.9104, -0.9104, -0.9104, -0.9104, 2.731, 0.9104, 0.9104, 2.731, -0.9104, 2.731, 0.9104, 2.731, 2.731, 0.9104, 2.731, 0.9104, 2.731, 0.9104, 0.9104, 2.731]}
  b: {"dtype": "float32", "shape": [31], "data": [2.731, -0.9104, 2.731, 0.91040003, 2.731, -0.9104, 2.731, 0.9104, 2.731, -0.9104, -0.9104, 0.9104, 2.731, -0.9104, -0.9104, 0.9104, -0.9104, -0.91040003, -0.9104, 2.731, -0.9104, 0.91040003, -0.9104, 0.9104, 0.9104, 2.7310002, -0.91040003, 0.9104, 2.7310002, 0.9104, -0.9104]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [31], "data": [true, true, true, true, true, true, true, false, false, true, true, false, true, false, false, true, true, true, true, true, true, true, true, true, false, true, true, true, true, false, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/float32_tail64
note: "tail: a length around a multiple of the vector width"
op: not_equal
inputs:
  a: {"dtype": "float32", "shape": [64], "data": [0.9162, -0.3054, -0.3054, 0.9162, 0.3054, 0.9162, 0.3054, 0.9162, -0.3054, -0.3054, -0.3054, 0.9162, 0.3054, -0.3054, 0.9162, -0.3054, 0.30540004, -0.3054, -0.3054, 0.3054, 0.91620004, 0.9162, 0.91620004, 0.91620004, -0.30540004, 0.3054, 0.9162, 0.3054, -0.3054, 0.9162, -0.3054, -0.3054, 0.3054, 0.3054, 0.3054, 0.3054, 0.91620004, 0.9162, 0.3054, -0.3054, 0.3054, -0.3054, 0.9162, 0.30540004, -0.30540004, 0.3054, 0.9162, -0.3054, 0.3054, -0.3054, 0.3054, -0.3054, 0.9162, -0.3054, -0.3054, -0.3054, -0.3054, -0.30540004, 0.9162, -0.3054, 0.3054, -0.3054, -0.3054, 0.9162]}
  b: {"dtype": "float32", "shape": [64], "data": [0.3054, 0.3054, -0.30540004, -0.3054, 0.3054, 0.9162, 0.9162, 0.9162, -0.30540004, 0.9162, 0.30540004, 0.3054, 0.3054, 0.3054, -0.3054, 0.3054, 0.9162, 0.9162, 0.30540004, 0.9162, 0.3054, 0.3054, -0.3054, -0.3054, -0.3054, 0.9162, 0.30540004, 0.9162, -0.3054, 0.3054, -0.3054, -0.3054, -0.3054, 0.91620004, 0.3054, -0.3054, -0.30540004, 0.9162, 0.9162, -0.3054, 0.30540004, -0.3054, -0.3054, -0.30540004, 0.9162, -0.3054, 0.3054, -0.3054, 0.9162, 0.30540004, 0.91620004, 0.3054, -0.3054, -0.3054, -0.30540004, 0.9162, 0.9162, 0.9162, -0.3054, 0.30540004, 0.3054, -0.3054, -0.3054, 0.3054]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [64], "data": [true, true, true, true, false, false, true, false, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, false, false, true, true, false, true, true, false, true, false, true, false, true, true, true, true, true, false, true, true, true, true, true, false, true, true, true, true, true, true, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/float32_to_bit_same_shape
note: "zero_point: each tensor has its own quantization, if any"
op: not_equal
inputs:
  a: {"dtype": "float32", "shape": [4, 5, 8], "data": [-0.7518, -0.75180006, 2.2560003, 2.256, -0.7518, 2.256, 2.256, -0.7518, -0.7518, 0.75180006, 0.7518, 0.7518, 2.2560003, 0.7518, 2.256, -0.7518, 2.256, -0.7518, 0.7518, 0.7518, 2.256, 0.7518, 2.256, 2.256, 2.256, 0.7518, -0.7518, -0.7518, 2.256, 0.7518, 2.2560003, 0.75180006, 0.7518, 2.256, 2.256, 2.256, 0.7518, 0.75180006, 0.7518, 0.7518, 2.256, 2.256, -0.75180006, 0.7518, 0.7518, 2.256, 0.75180006, 0.7518, -0.75180006, 2.2560003, 2.256, 0.7518, 2.2560003, 2.256, -0.7518, 2.256, 0.7518, 0.7518, -0.75180006, 2.256, -0.75180006, 0.7518, 2.2560003, 0.7518, 2.256, 0.75180006, -0.75180006, 0.7518, 2.2560003, 0.7518, 0.7518, -0.75180006, 2.256, 0.7518, 0.75180006, -0.7518, -0.7518, 0.7518, 2.256, -0.75180006, -0.7518, 2.256, -0.7518, -0.7518, 0.7518, 0.7518, 0.7518, 2.2560003, 0.7518, -0.7518, 2.256, -0.75180006, 2.256, 0.7518, -0.7518, 2.256, -0.7518, 2.2560003, 2.256, 0.7518, 2.256, 0.7518, 2.256, 0.75180006, -0.7518, -0.7518, 0.75180006, -0.7518, 0.7518, 2.256, -0.7518, -0.7518, 0.7518, 0.7518, 2.256, -0.7518, -0.7518, -0.7518, 0.7518, 2.256, -0.7518, 0.7518, 2.256, 0.7518, -0.7518, 0.75180006, 0.7518, 0.75180006, 0.7518, -0.7518, 2.256, -0.7518, -0.7518, -0.75180006, -0.7518, 2.256, -0.7518, 2.256, 2.256, 2.256, -0.7518, 0.7518, 0.7518, 0.75180006, -0.75180006, 0.7518, 2.256, -0.7518, -0.7518, -0.7518, -0.7518, 0.7518, 0.7518, -0.7518, -0.7518, 2.256, 2.256, 2.256, -0.7518, 2.256]}
  b: {"dtype": "float32", "shape": [4, 5, 8], "data": [0.7518, 0.7518, 0.7518, -0.7518, 2.256, 2.256, 0.7518, -0.7518, -0.75180006, 0.7518, 2.256, 0.7518, -0.7518, 2.256, -0.75180006, 2.256, -0.75180006, 0.7518, 0.7518, -0.7518, 2.256, -0.7518, 2.256, 2.256, 2.2560003, 2.256, -0.7518, 2.256, 2.256, 2.256, 0.7518, -0.7518, 2.2560003, -0.7518, -0.7518, -0.7518, -0.75180006, 2.256, 2.256, 2.256, 0.7518, -0.7518, -0.75180006, 2.2560003, 0.75180006, 0.7518, 0.7518, -0.7518, 2.256, 2.256, 0.7518, 0.7518, 0.7518, 2.256, -0.7518, 2.256, 0.7518, 0.7518, -0.75180006, 0.7518, 2.256, -0.7518, -0.7518, -0.7518, 0.7518, -0.7518, -0.7518, -0.7518, 0.7518, -0.7518, -0.7518, -0.75180006, 0.7518, 0.7518, 2.256, -0.75180006, -0.75180006, 0.7518, 0.7518, 2.256, 2.256, 2.256, 0.7518, 2.256, 0.75180006, 2.2560003, 0.7518, 2.256, -0.7518, -0.75180006, 0.75180006, 2.256, 0.7518, 2.2560003, 2.256, -0.7518, 0.7518, 2.2560003, 2.256, 2.256, 2.256, 0.7518, 0.7518, 2.256, -0.7518, 2.256, 2.256, -0.7518, 2.256, 2.256, 2.256, 0.75180006, 2.256, 0.7518, 2.256, 0.7518, 0.75180006, 0.7518, 2.256, 2.2560003, -0.7518, -0.7518, -0.7518, -0.7518, -0.75180006, 0.7518, 2.256, -0.7518, -0.7518, -0.75180006, 2.256, -0.7518, 2.256, 0.75180006, -0.7518, 0.7518, 2.256, -0.7518, -0.7518, 2.256, 2.256, 2.2560003, 0.7518, 2.256, -0.7518, 0.7518, 2.256, 2.256, 0.7518, 2.256, 2.256, 2.2560003, 0.7518, 0.7518, 0.75180006, 0.7518, -0.75180006, -0.7518, 2.256, -0.7518]}
output: {"dtype": "bit"}
expect: {"dtype": "bit", "shape": [4, 5, 8], "data": [true, true, true, true, true, false, true, false, true, true, true, false, true, true, true, true, true, true, false, true, false, true, false, false, true, true, false, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, false, true, false, false, false, false, false, false, true, true, true, true, true, true, true, true, true, true, true, true, false, true, false, true, true, true, false, true, true, true, false, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, false, false, true, false, false, true, true, false, true, true, false, true, false, true, true, true, false, false, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, false, false, true, true, false, true, true, true, true, false, true, true, false, true, true, false, false, true, true, true, true, true, false, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/int64_extremes
note: "overflow: the ends of the range, and values that no float holds"
op: not_equal
inputs:
  a: {"dtype": "int64", "shape": [4, 4, 5], "data": [0, 9223372032559808513, 1, 1, -9223372032559808512, 0, -9223372032559808512, 0, 0, -9223372032559808512, 0, 1, -9223372032559808511, 0, 9223372032559808512, 0, 0, 0, 9223372032559808512, 1, 9223372032559808512, 9223372032559808513, 9223372032559808512, -9223372032559808512, 9223372032559808513, 1, 0, 0, -9223372032559808512, 0, -9223372032559808512, -9223372032559808512, 0, 0, 9223372032559808512, -9223372032559808511, 9223372032559808512, -9223372032559808512, -9223372032559808511, 9223372032559808512, 0, 0, 9223372032559808512, 1, 9223372032559808512, 0, -9223372032559808512, 9223372032559808512, 0, 0, -9223372032559808511, -9223372032559808511, 9223372032559808512, -9223372032559808512, 1, 9223372032559808513, 9223372032559808512, 0, 0, -9223372032559808512, -9223372032559808512, 0, -9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808512, 9223372032559808513, 0, 9223372032559808512, 9223372032559808512, 9223372032559808512, 0, 9223372032559808512, 0, -9223372032559808512, 9223372032559808512, 9223372032559808513, -9223372032559808512, 0]}
  b: {"dtype": "int64", "shape": [4, 4, 5], "data": [9223372032559808512, 0, 9223372032559808512, 0, 9223372032559808513, 9223372032559808512, 0, 1, -9223372032559808512, -9223372032559808512, -9223372032559808511, 9223372032559808512, 9223372032559808512, 9223372032559808513, -9223372032559808512, 0, 9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808511, -9223372032559808512, 1, -9223372032559808512, -9223372032559808512, 0, -9223372032559808512, -9223372032559808511, 1, 0, 0, -9223372032559808511, 9223372032559808512, 0, -9223372032559808512, -9223372032559808512, 0, -9223372032559808512, 9223372032559808512, -9223372032559808512, 1, -9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808511, 9223372032559808512, -9223372032559808512, 1, 1, 0, -9223372032559808512, 1, -9223372032559808512, -9223372032559808512, 0, 0, -9223372032559808511, 9223372032559808512, 9223372032559808513, 9223372032559808512, 9223372032559808512, 9223372032559808512, 0, 1, 9223372032559808512, 0, -9223372032559808512, -9223372032559808511, 0, 9223372032559808513, 9223372032559808512, -9223372032559808512, 9223372032559808512, 0, 0, 0, 9223372032559808512, -9223372032559808512, 9223372032559808513, 9223372032559808512, 9223372032559808512]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [4, 4, 5], "data": [true, true, true, true, true, true, true, true, true, false, true, true, true, true, true, false, true, true, false, true, true, true, true, false, true, true, true, true, true, false, true, true, false, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, false, true, true, true, true, true, true, true, false, true, true, true, true, false, true, true, true, false, true, true, true, false, true, false, false, true, false, true, true, false, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/int8_both_broadcast
note: "layout: each input is broadcast along an axis of the other"
op: not_equal
inputs:
  a: {"dtype": "int8", "shape": [4, 1, 7], "scale": 0.015625, "zero_point": 62, "data": [30, 95, 30, 94, 94, 30, 94, 94, 30, 31, 62, 30, 63, 95, 31, 31, 63, 94, 30, 94, 62, 94, 62, 31, 31, 94, 94, 94]}
  b: {"dtype": "int8", "shape": [5, 1], "scale": 0.0625, "zero_point": 34, "data": [42, 42, 35, 42, 34]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [4, 5, 7], "data": [true, true, true, false, false, true, false, true, true, true, false, false, true, false, true, true, true, true, true, true, true, true, true, true, false, false, true, false, true, true, true, true, true, true, true, false, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, false, true, true, true, true, true, true, false, true, false, true, true, true, true, false, true, false, true, true, true, true, true, true, true, true, true, true, true, false, true, false, true, true, true, true, true, true, true, false, false, true, true, true, false, false, false, false, true, true, true, false, false, false, true, true, true, true, true, true, true, false, true, true, true, false, false, false, true, false, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/int8_same_shape
note: "zero_point: each tensor has its own quantization, if any"
op: not_equal
inputs:
  a: {"dtype": "int8", "shape": [4, 5, 7], "scale": 0.015625, "zero_point": 54, "data": [54, 23, 54, 22, 22, 55, 54, 54, 54, 54, 86, 22, 86, 86, 86, 86, 22, 54, 22, 86, 54, 86, 86, 54, 54, 86, 54, 22, 22, 86, 54, 86, 55, 54, 54, 23, 54, 54, 23, 86, 54, 86, 22, 87, 54, 23, 54, 54, 54, 54, 54, 86, 86, 54, 23, 54, 86, 54, 55, 54, 86, 22, 22, 54, 86, 22, 86, 22, 54, 54, 86, 23, 86, 22, 55, 86, 86, 54, 22, 22, 55, 86, 54, 86, 86, 54, 54, 86, 23, 86, 54, 55, 86, 86, 86, 86, 23, 55, 86, 87, 22, 22, 54, 22, 87, 22, 22, 54, 22, 86, 86, 54, 22, 54, 87, 22, 86, 86, 54, 22, 86, 54, 86, 22, 86, 23, 54, 54, 22, 86, 54, 86, 54, 54, 54, 22, 22, 22, 86, 86]}
  b: {"dtype": "int8", "shape": [4, 5, 7], "scale": 0.0625, "zero_point": 48, "data": [56, 48, 40, 40, 49, 48, 48, 56, 56, 48, 56, 40, 56, 40, 48, 56, 56, 49, 56, 56, 49, 48, 48, 57, 48, 56, 56, 40, 48, 48, 56, 56, 56, 48, 48, 49, 40, 57, 41, 40, 40, 57, 57, 56, 48, 40, 56, 48, 40, 48, 41, 40, 56, 56, 56, 41, 40, 40, 48, 56, 56, 40, 49, 48, 48, 56, 41, 56, 56, 40, 40, 49, 40, 56, 56, 48, 57, 40, 56, 49, 56, 56, 57, 40, 49, 48, 48, 56, 40, 40, 48, 40, 40, 56, 41, 49, 48, 41, 40, 40, 40, 48, 40, 49, 48, 48, 56, 48, 48, 48, 56, 40, 56, 40, 40, 40, 56, 48, 48, 57, 56, 56, 40, 57, 48, 48, 40, 57, 40, 40, 49, 48, 56, 56, 56, 56, 41, 56, 48, 40]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [4, 5, 7], "data": [true, true, true, false, true, true, false, true, true, false, false, false, false, true, true, false, true, true, true, false, true, true, true, true, false, false, true, false, true, true, true, false, true, false, false, true, true, true, true, true, true, true, true, true, false, true, true, false, true, false, true, true, false, true, true, true, true, true, true, true, false, false, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, false, false, false, true, true, false, true, true, false, true, true, true, true, true, true, false, true, true, true, true, true, true, false, true, true, false, true, true, true, true, false, false, true, false, true, false, true, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
name: not_equal/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: not_equal
params: {}
inputs:
  a: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  b: {"dtype": "int8", "shape": [65538], "scale": 0.02, "zero_point": 9, "file": "../tensors/long.bin"}
