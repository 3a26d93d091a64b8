version: 1
name: less/float32_both_broadcast
note: "layout: each input is broadcast along an axis of the other"
op: less
inputs:
  a: {"dtype": "float32", "shape": [3, 1, 7], "data": [-0.9935, -0.9935, 2.98, 0.9935, -0.9935, 2.9800003, 0.9935, 0.9935, 0.9935, 2.98, -0.9935, -0.99350005, 2.98, -0.99350005, 0.9935, -0.9935, 0.9935, 2.98, 2.98, 0.9935, 0.9935]}
  b: {"dtype": "float32", "shape": [4, 1], "data": [2.9800003, 2.98, 0.9935, 2.98]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 4, 7], "data": [true, true, true, true, true, false, true, true, true, false, true, true, false, true, true, true, false, false, true, false, false, true, true, false, true, true, false, true, true, true, true, true, true, true, true, true, true, false, true, true, false, true, false, false, false, true, true, false, true, true, true, false, true, true, false, true, true, true, true, true, true, true, true, true, true, true, false, false, true, true, false, true, false, false, false, false, false, true, true, true, false, false, true, true]}
tolerance: {} # exact
---
version: 1
name: less/float32_length129
note: "index: more elements than a signed byte counts"
op: less
inputs:
  a: {"dtype": "float32", "shape": [129], "data": [-0.4044, 0.4044, 1.213, 1.213, -0.4044, 1.213, 0.4044, 1.213, 0.4044, -0.40440002, 1.213, -0.4044, -0.40440002, 1.213, 0.4044, 1.213, -0.4044, 1.2130002, -0.40440002, 1.213, -0.40440002, 0.4044, 0.4044, -0.4044, 0.4044, -0.4044, 0.4044, -0.40440002, 0.4044, -0.4044, -0.4044, 1.213, -0.4044, 0.4044, -0.40440002, 0.4044, -0.4044, 1.213, 1.213, 0.4044, -0.4044, 1.2130002, -0.4044, -0.4044, 1.2130002, 1.213, 1.2130002, 0.4044, 0.4044, 1.2130002, 0.40440002, 1.213, -0.4044, -0.4044, -0.4044, -0.40440002, -0.4044, 1.213, 1.213, 1.213, -0.4044, 0.40440002, 0.4044, -0.4044, 1.213, 0.4044, -0.4044, 1.213, 1.213, 0.40440002, 0.4044, -0.4044, 1.213, -0.4044, -0.40440002, -0.4044, -0.4044, 1.213, 1.213, 1.213, 1.213, 0.40440002, 1.213, 1.213, 1.2130002, 1.213, 1.213, 1.2130002, -0.40440002, 0.40440002, 0.40440002, 1.213, -0.40440002, -0.4044, -0.4044, 1.213, 1.213, -0.4044, 0.4044, 1.213, -0.4044, -0.4044, 1.213, 1.213, 1.2130002, 1.2130002, -0.4044, 1.213, -0.4044, 1.213, 0.4044, 1.2130002, -0.4044, 1.213, 1.213, -0.4044, 0.4044, 0.4044, 0.4044, -0.4044, 1.213, 0.40440002, 1.213, 0.4044, 0.40440002, -0.4044, 0.4044, 1.213, -0.4044]}
  b: {"dtype": "float32", "shape": [129], "data": [-0.4044, 0.40440002, -0.4044, 1.213, 1.2130002, 1.213, -0.4044, 0.4044, 1.213, 1.213, 0.4044, 0.4044, -0.40440002, -0.4044, 1.213, -0.4044, 0.4044, -0.4044, 1.213, 1.213, 1.2130002, 0.40440002, 0.4044, -0.4044, 0.4044, 0.4044, -0.40440002, 1.213, 0.4044, 0.4044, 0.4044, 1.2130002, 1.213, -0.4044, -0.4044, -0.40440002, 0.40440002, 1.213, -0.4044, 1.2130002, 0.40440002, -0.40440002, 0.4044, 0.4044, 1.2130002, 1.213, 0.4044, 1.213, -0.4044, -0.4044, -0.4044, 0.4044, 0.4044, -0.4044, -0.4044, 1.2130002, 0.4044, 0.4044, 0.40440002, 0.4044, 0.40440002, -0.40440002, 0.40440002, 0.40440002, 1.2130002, -0.4044, 0.40440002, 1.213, -0.40440002, 0.4044, 1.213, 1.213, 0.4044, 0.4044, 0.4044, 1.213, -0.4044, 1.213, -0.4044, -0.4044, 1.213, 1.213, 0.40440002, -0.4044, 0.4044, 0.4044, 1.213, 1.213, -0.4044, 1.213, 0.4044, 0.40440002, 1.213, -0.4044, -0.4044, 1.213, -0.4044, 0.4044, -0.4044, 1.213, 1.213, -0.40440002, 0.40440002, -0.40440002, 1.213, -0.4044, -0.4044, -0.4044, 1.213, 0.40440002, 1.213, 1.213, 1.213, 0.4044, -0.40440002, 1.213, 1.213, -0.4044, 0.40440002, 1.2130002, -0.4044, -0.40440002, 0.40440002, 0.4044, 0.4044, 0.4044, 1.213, -0.4044, 1.213]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [129], "data": [false, true, false, false, true, false, false, false, true, true, false, true, false, false, true, false, true, false, true, false, true, true, false, false, false, true, false, true, false, true, true, true, true, false, true, false, true, false, false, true, true, false, true, true, false, false, false, true, false, false, false, false, true, false, false, true, true, false, false, false, true, false, true, true, true, false, true, false, false, false, true, true, false, true, true, true, false, false, false, false, false, true, false, false, false, false, false, false, true, true, false, false, true, false, false, false, false, true, false, false, true, false, false, false, false, false, false, false, true, false, true, false, true, false, false, true, true, false, true, true, false, false, false, false, false, true, true, false, true]}
tolerance: {} # exact
---
version: 1
name: less/float32_length257
note: "index: more elements than a byte counts"
op: less
inputs:
  a: {"dtype": "float32", "shape": [257], "file": "../tensors/d25f746e76ad3e5c.npy"}
  b: {"dtype": "float32", "shape": [257], "file": "../tensors/67aa9fd192b44488.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [257], "file": "../tensors/5eeee8af017be522.npy"}
tolerance: {} # exact
---
version: 1
name: less/float32_scalar_first
note: "layout: the first input is one value"
op: less
inputs:
  a: {"dtype": "float32", "shape": [], "data": [-0.4791]}
  b: {"dtype": "float32", "shape": [4, 5, 8], "data": [0.4791, 1.437, -0.4791, 1.437, 0.47910002, 1.4370002, 0.4791, 1.437, 1.437, 0.47910002, 1.4370002, -0.4791, -0.4791, 1.437, -0.4791, 0.47910002, 0.4791, -0.4791, -0.4791, 1.437, -0.4791, 0.47910002, 0.4791, 1.437, 1.437, 0.4791, -0.4791, 1.437, 0.4791, 1.437, 0.4791, 1.437, 0.47910002, 0.4791, 1.437, -0.4791, 0.4791, 1.437, 1.437, 0.4791, -0.4791, 0.4791, -0.4791, 0.47910002, 1.437, 1.437, 1.437, -0.47910002, 1.437, 1.4370002, -0.4791, 1.437, 0.4791, 1.437, -0.4791, 0.47910002, 0.47910002, 1.4370002, 1.437, -0.4791, 1.437, 0.47910002, 0.4791, 1.437, 1.437, -0.4791, -0.4791, -0.47910002, 0.4791, -0.4791, 0.4791, 1.437, -0.4791, 0.47910002, 0.4791, 0.4791, 1.4370002, 0.47910002, -0.47910002, 1.437, 1.437, 0.4791, 0.4791, -0.4791, 1.437, 1.4370002, 1.437, 1.437, 1.4370002, -0.4791, 1.437, -0.4791, 1.4370002, 1.437, 1.437, 0.4791, -0.4791, 1.437, 0.4791, -0.47910002, 1.437, 1.437, -0.4791, -0.4791, 1.437, 1.437, -0.47910002, 1.437, -0.4791, 0.4791, 1.437, 1.437, 1.437, 1.437, -0.4791, 0.4791, 1.437, -0.4791, 0.4791, -0.4791, 0.4791, -0.4791, 0.4791, 1.437, 0.47910002, -0.4791, 1.437, 0.4791, -0.4791, -0.4791, 1.437, 0.4791, -0.4791, 1.437, 1.437, -0.4791, -0.47910002, 1.4370002, -0.4791, 1.437, -0.47910002, 1.4370002, 1.437, 1.437, 0.4791, 0.4791, 0.47910002, 1.437, 1.4370002, 1.4370002, 0.4791, -0.4791, 1.4370002, -0.4791, 0.4791, 0.47910002, 0.4791, -0.4791, 1.437, 1.4370002]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [4, 5, 8], "data": [true, true, false, true, true, true, true, true, true, true, true, false, false, true, false, true, true, false, false, true, false, true, true, true, true, true, false, true, true, true, true, true, true, true, true, false, true, true, true, true, false, true, false, true, true, true, true, false, true, true, false, true, true, true, false, true, true, true, true, false, true, true, true, true, true, false, false, false, true, false, true, true, false, true, true, true, true, true, false, true, true, true, true, false, true, true, true, true, true, false, true, false, true, true, true, true, false, true, true, false, true, true, false, false, true, true, false, true, false, true, true, true, true, true, false, true, true, false, true, false, true, false, true, true, true, false, true, true, false, false, true, true, false, true, true, false, false, true, false, true, false, true, true, true, true, true, true, true, true, true, true, false, true, false, true, true, true, false, true, true]}
tolerance: {} # exact
---
version: 1
name: less/float32_special
note: "special_value: every pair of NaN, infinities, zeros, subnormals and the largest values"
op: less
inputs:
  a: {"dtype": "float32", "shape": [162], "data": ["nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0]}
  b: {"dtype": "float32", "shape": [162], "data": ["nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [162], "data": [false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, true, false, true, false, true, false, true, false, true, false, true, false, false, true, false, false, false, false, true, true, false, true, false, true, false, false, true, true, true, false, false, false, false, true, false, false, true, false, true, false, true, false, true, false, true, true, true, false, false, false, true, false, false, false, true, true, false, true, false, false, false, false, true, false, true, false, false, true, false, true, false, false, true, false, true, false, true, false, true, false, true, false, false, false, true, false, false, true, false, false, true, true, false, true, false, true, true, false, true, false, false, true, false, true, false, true, false, false, true, false, true, false, true, false, true, false, true, false, true, false, false, true, false, true, false, false, true, true, false, true, true, false, true, false, false, true, false, false, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: less/float32_square_row
note: "layout: a row against a square, where the wrong axis does not crash"
op: less
inputs:
  a: {"dtype": "float32", "shape": [7, 7], "data": [-0.34790003, -0.34790003, -0.34790003, 0.3479, -0.3479, 1.044, 1.044, 0.3479, 1.044, 1.044, 1.044, 1.044, -0.3479, 0.3479, -0.3479, -0.3479, 1.044, -0.3479, 1.044, 1.044, 1.044, -0.3479, 1.0440001, -0.3479, 1.044, 1.0440001, 1.0440001, -0.3479, 1.044, 1.044, -0.34790003, 1.044, 1.044, 1.044, -0.3479, -0.3479, -0.34790003, 1.044, 1.044, -0.3479, 1.044, 1.044, 0.3479, 1.044, 0.3479, 0.3479, -0.3479, 0.34790003, -0.34790003]}
  b: {"dtype": "float32", "shape": [7], "data": [1.0440001, -0.3479, 0.34790003, 1.044, -0.3479, -0.3479, -0.3479]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [7, 7], "data": [true, true, true, true, false, false, false, true, false, false, false, false, false, false, true, false, false, true, false, false, false, true, false, true, false, false, false, false, true, false, true, false, false, false, false, true, true, false, false, false, false, false, true, false, true, true, false, false, true]}
tolerance: {} # exact
---
version: 1
name: less/float32_tail31
note: "tail: a length around a multiple of the vector width"
op: less
inputs:
  a: {"dtype": "float32", "shape": [31], "data": [-0.32400003, 0.324, 0.324, 0.9719, -0.324, 0.9719, 0.9719, -0.324, 0.9719, 0.324, 0.324, 0.324, -0.324, -0.324, 0.324, 0.324, -0.32400003, 0.32400003, 0.9719, -0.32400003, 0.324, 0.324, 0.324, 0.32400003, 0.9719, 0.324, 0.324, 0.32400003, -0.324, 0.9719, 0.324]}
  b: {"dtype": "float32", "shape": [31], "data": [0.9719, 0.324, 0.324, 0.97190005, 0.9719, 0.324, 0.324, 0.9719, 0.324, 0.97190005, -0.324, 0.97190005, 0.9719, 0.9719, 0.9719, 0.324, 0.9719, 0.9719, -0.324, 0.32400003, 0.9719, 0.324, 0.324, 0.324, -0.324, -0.324, 0.324, -0.324, 0.324, -0.324, 0.9719]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [31], "data": [true, false, false, true, true, false, false, true, false, true, false, true, true, true, true, false, true, true, false, true, true, false, false, false, false, false, false, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: less/float32_tail64
note: "tail: a length around a multiple of the vector width"
op: less
inputs:
  a: {"dtype": "float32", "shape": [64], "data": [0.6117, -0.6117, 1.835, -0.6117, 0.61170006, -0.6117, 0.6117, -0.61170006, -0.6117, 0.6117, 0.61170006, 1.8350002, 1.8350002, 1.835, -0.6117, 0.6117, -0.6117, 0.6117, 1.835, -0.6117, -0.6117, -0.6117, 0.6117, -0.6117, -0.6117, 1.8350002, 0.6117, -0.6117, 1.835, -0.6117, -0.6117, 1.835, 1.835, -0.6117, 1.8350002, 1.835, 1.835, 1.835, 0.6117, -0.61170006, 1.835, 0.6117, 1.8350002, 0.6117, 1.835, 1.835, -0.6117, 0.6117, 0.6117, 0.6117, 0.6117, 1.835, 0.6117, 1.835, 1.835, 0.6117, 1.835, 0.6117, 1.835, -0.6117, 1.835, 0.6117, 1.835, 0.6117]}
  b: {"dtype": "float32", "shape": [64], "data": [1.835, -0.61170006, 0.6117, 1.835, -0.61170006, 1.8350002, 0.61170006, -0.6117, -0.61170006, -0.6117, -0.6117, 0.6117, -0.61170006, 1.8350002, -0.6117, 1.835, 1.8350002, 1.835, -0.6117, 1.835, -0.61170006, -0.61170006, 1.835, -0.6117, -0.6117, 1.835, -0.6117, -0.6117, 1.835, -0.6117, 1.835, -0.61170006, 1.835, 0.6117, 0.6117, 0.6117, 0.61170006, -0.6117, 0.6117, -0.61170006, 1.8350002, -0.6117, 0.61170006, -0.61170006, -0.6117, 1.835, -0.6117, -0.61170006, 1.835, 0.6117, -0.6117, 0.6117, -0.6117, 1.8350002, -0.61170006, 0.61170006, 1.835, -0.6117, 0.61170006, 0.6117, 1.835, -0.6117, -0.61170006, 1.835]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [64], "data": [true, false, false, true, false, true, true, true, false, false, false, false, false, true, false, true, true, true, false, true, false, false, true, false, false, false, false, false, false, false, true, false, false, true, false, false, false, false, false, false, true, false, false, false, false, false, false, false, true, false, false, false, false, true, false, true, false, false, false, true, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: less/float32_to_bit_same_shape
note: "zero_point: each tensor has its own quantization, if any"
op: less
inputs:
  a: {"dtype": "float32", "shape": [4, 5, 8], "data": [0.34, 0.34, 0.34, -0.34000003, 0.34, 0.34, 0.34, -0.34, -0.34, 1.0200001, 1.02, -0.34, -0.34, -0.34, 1.0200001, 1.02, -0.34, -0.34, -0.34, 0.34, -0.34, 1.02, 1.02, 1.0200001, -0.34, -0.34, -0.34, 1.02, 1.02, -0.34000003, 1.02, 0.34000003, 1.02, 0.34, 0.34, 1.02, 0.34, -0.34, -0.34, 0.34, 0.34, 1.02, 1.02, 0.34, 0.34000003, -0.34, 1.0200001, 1.02, 1.0200001, 0.34, 1.0200001, 1.02, 0.34, 1.02, -0.34, 1.0200001, 1.02, 0.34, 0.34, 0.34, 1.02, 0.34, -0.34, -0.34, 0.34000003, 0.34000003, 1.02, 1.02, 0.34, 0.34, -0.34000003, 1.02, 1.02, -0.34, -0.34, -0.34, 1.02, -0.34, 1.02, 1.02, -0.34, 0.34, 0.34, 1.02, -0.34, 1.02, 0.34, -0.34, 0.34, -0.34, -0.34, -0.34, 0.34000003, 1.02, 0.34000003, 1.02, 0.34, -0.34, -0.34, 1.0200001, 0.34, 0.34, -0.34000003, 1.0200001, 1.02, 1.0200001, -0.34, 1.02, 1.02, 0.34, 0.34000003, 1.02, -0.34, 0.34, 0.34, -0.34, 1.02, 1.0200001, -0.34, 0.34, 0.34, -0.34000003, -0.34, 0.34, 0.34, 0.34, 0.34, -0.34, 1.0200001, 1.0200001, 1.02, -0.34, 1.0200001, 1.02, 0.34, 1.02, -0.34, 1.02, -0.34, 0.34, 1.02, 0.34, 0.34, 1.02, -0.34, -0.34000003, 0.34, -0.34, -0.34, 1.02, 0.34, 0.34, 0.34, -0.34000003, 0.34000003, 0.34000003, 1.02, 1.0200001, 0.34, -0.34000003]}
  b: {"dtype": "float32", "shape": [4, 5, 8], "data": [1.02, 0.34000003, -0.34, 1.02, 1.02, 0.34000003, 1.0200001, 1.02, -0.34, 0.34000003, 0.34, -0.34, -0.34000003, -0.34, -0.34000003, -0.34000003, 1.02, 1.02, -0.34000003, 0.34, -0.34000003, 0.34, -0.34000003, 1.02, 1.02, 0.34, 0.34, 1.02, -0.34, 0.34, 0.34, 0.34000003, -0.34, 0.34, -0.34000003, -0.34, 0.34, 0.34000003, -0.34, 1.02, -0.34, -0.34000003, 0.34, 0.34000003, -0.34, 1.02, 0.34, 1.0200001, 0.34, -0.34, 1.02, 1.02, -0.34, -0.34, 1.02, -0.34, 0.34, 0.34000003, 1.0200001, 1.02, 0.34, -0.34, 1.02, 1.02, 0.34000003, -0.34000003, 1.02, -0.34, -0.34, 1.02, -0.34, 0.34000003, -0.34, -0.34, 0.34, 0.34, 1.02, 0.34, 1.02, 1.02, 0.34, 1.02, 0.34, -0.34, 0.34, -0.34000003, 0.34, -0.34, 0.34, -0.34, 1.02, 0.34000003, 0.34000003, 1.02, 0.34, 1.02, 1.02, 0.34000003, -0.34, 1.02, -0.34, 1.02, -0.34, -0.34, -0.34, 1.02, -0.34, 1.02, 1.02, 0.34000003, 0.34, 1.02, 0.34000003, 0.34, 0.34, 0.34, 0.34, -0.34, -0.34, 1.02, 0.34, 1.02, 0.34, -0.34, 1.02, -0.34, -0.34000003, -0.34, -0.34, -0.34, 1.02, -0.34, -0.34, -0.34, -0.34, 1.0200001, 1.02, 1.0200001, -0.34, 0.34, 1.02, 0.34, 1.02, -0.34000003, 0.34000003, -0.34, 0.34, 1.02, 0.34000003, -0.34, 1.0200001, -0.34000003, 1.02, 0.34000003, 0.34, 0.34, 0.34, -0.34, 1.02, 1.02]}
output: {"dtype": "bit"}
expect: {"dtype": "bit", "shape": [4, 5, 8], "data": [true, true, false, true, true, true, true, true, false, false, false, false, false, false, false, false, true, true, false, false, false, false, false, false, true, true, true, false, false, true, false, false, false, false, false, false, false, true, false, true, false, false, false, true, false, true, false, true, false, false, false, false, false, false, true, false, false, true, true, true, false, false, true, true, false, false, false, false, false, true, true, false, false, false, true, true, false, true, false, false, true, true, false, false, true, false, false, false, false, false, true, true, false, false, false, false, true, true, false, false, false, true, true, false, false, false, false, false, false, true, false, false, true, false, false, true, false, false, false, true, false, true, true, false, true, false, false, false, false, false, false, false, false, false, false, true, true, true, false, false, false, false, true, false, true, true, false, true, true, false, true, false, true, true, false, false, false, false, true, true]}
tolerance: {} # exact
---
version: 1
name: less/int64_extremes
note: "overflow: the ends of the range, and values that no float holds"
op: less
inputs:
  a: {"dtype": "int64", "shape": [4, 4, 5], "data": [0, 9223372032559808513, 1, 1, -9223372032559808512, 0, -9223372032559808512, 0, 0, -9223372032559808512, 0, 1, -9223372032559808511, 0, 9223372032559808512, 0, 0, 0, 9223372032559808512, 1, 9223372032559808512, 9223372032559808513, 9223372032559808512, -9223372032559808512, 9223372032559808513, 1, 0, 0, -9223372032559808512, 0, -9223372032559808512, -9223372032559808512, 0, 0, 9223372032559808512, -9223372032559808511, 9223372032559808512, -9223372032559808512, -9223372032559808511, 9223372032559808512, 0, 0, 9223372032559808512, 1, 9223372032559808512, 0, -9223372032559808512, 9223372032559808512, 0, 0, -9223372032559808511, -9223372032559808511, 9223372032559808512, -9223372032559808512, 1, 9223372032559808513, 9223372032559808512, 0, 0, -9223372032559808512, -9223372032559808512, 0, -9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808512, 9223372032559808513, 0, 9223372032559808512, 9223372032559808512, 9223372032559808512, 0, 9223372032559808512, 0, -9223372032559808512, 9223372032559808512, 9223372032559808513, -9223372032559808512, 0]}
  b: {"dtype": "int64", "shape": [4, 4, 5], "data": [9223372032559808512, 0, 9223372032559808512, 0, 9223372032559808513, 9223372032559808512, 0, 1, -9223372032559808512, -9223372032559808512, -9223372032559808511, 9223372032559808512, 9223372032559808512, 9223372032559808513, -9223372032559808512, 0, 9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808511, -9223372032559808512, 1, -9223372032559808512, -9223372032559808512, 0, -9223372032559808512, -9223372032559808511, 1, 0, 0, -9223372032559808511, 9223372032559808512, 0, -9223372032559808512, -9223372032559808512, 0, -9223372032559808512, 9223372032559808512, -9223372032559808512, 1, -9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808511, 9223372032559808512, -9223372032559808512, 1, 1, 0, -9223372032559808512, 1, -9223372032559808512, -9223372032559808512, 0, 0, -9223372032559808511, 9223372032559808512, 9223372032559808513, 9223372032559808512, 9223372032559808512, 9223372032559808512, 0, 1, 9223372032559808512, 0, -9223372032559808512, -9223372032559808511, 0, 9223372032559808513, 9223372032559808512, -9223372032559808512, 9223372032559808512, 0, 0, 0, 9223372032559808512, -9223372032559808512, 9223372032559808513, 9223372032559808512, 9223372032559808512]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [4, 4, 5], "data": [true, false, true, false, true, true, true, true, false, false, false, true, true, true, false, false, true, false, false, false, false, false, false, false, false, false, false, true, true, false, true, true, false, false, false, true, false, true, false, false, false, true, false, false, false, false, true, false, false, false, true, false, false, true, false, false, false, true, true, true, true, false, true, true, false, false, true, false, true, false, false, false, false, false, false, true, false, false, true, true]}
tolerance: {} # exact
---
version: 1
name: less/int8_both_broadcast
note: "layout: each input is broadcast along an axis of the other"
op: less
inputs:
  a: {"dtype": "int8", "shape": [4, 1, 7], "scale": 0.015625, "zero_point": 52, "data": [20, 84, 52, 20, 84, 53, 52, 20, 21, 84, 53, 84, 20, 20, 52, 52, 52, 20, 20, 21, 85, 84, 53, 84, 53, 20, 85, 52]}
  b: {"dtype": "int8", "shape": [5, 1], "scale": 0.0625, "zero_point": -54, "data": [-54, -46, -53, -54, -46]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [4, 5, 7], "data": [true, false, false, true, false, false, false, true, false, true, true, false, true, true, true, false, true, true, false, true, true, true, false, false, true, false, false, false, true, false, true, true, false, true, true, true, true, false, false, false, true, true, true, true, false, true, false, true, true, true, true, false, true, false, true, true, true, true, false, false, false, true, true, true, true, false, true, false, true, true, false, false, false, true, true, true, false, true, true, true, true, true, true, false, true, true, true, true, true, true, false, false, false, false, true, true, true, false, true, true, true, true, true, true, false, false, false, false, false, true, false, false, false, true, false, true, true, false, true, false, true, false, true, true, false, true, false, false, false, false, true, false, false, false, true, false, true, true, false, true]}
tolerance: {} # exact
---
version: 1
name: less/int8_same_shape
note: "zero_point: each tensor has its own quantization, if any"
op: less
inputs:
  a: {"dtype": "int8", "shape": [4, 5, 7], "scale": 0.015625, "zero_point": -28, "data": [-28, -28, 4, -28, -28, -27, -59, -27, -60, -60, -27, -60, -60, 4, -28, -28, 4, -28, -60, -60, -60, -27, -60, -60, -60, -27, -28, -27, 4, -27, -59, -28, -28, -28, 4, -28, -60, -60, -60, -28, -60, -28, -28, -28, 4, -28, -60, -60, -28, -59, -28, -60, -28, -28, -60, -27, 4, 4, 4, -27, -60, -59, -28, 5, -28, 4, -28, -28, -60, -28, -60, 4, 4, 4, -60, -60, -60, -60, 4, -28, 5, -27, 4, -28, -28, -27, -59, 5, -60, 5, -27, -60, 4, -60, -59, -60, -28, 5, -59, -28, -60, -60, -28, -60, -28, 4, -27, -60, 4, -60, -27, -60, -60, -28, -28, 4, -27, -28, -28, -60, -28, 4, 4, -28, -28, -28, 5, -28, -27, 4, -28, -60, -27, -60, 4, -60, -28, -60, -28, -60]}
  b: {"dtype": "int8", "shape": [4, 5, 7], "scale": 0.0625, "zero_point": 51, "data": [59, 59, 43, 59, 52, 51, 51, 59, 59, 51, 43, 59, 44, 43, 51, 43, 51, 60, 59, 43, 43, 51, 43, 60, 43, 59, 51, 43, 43, 51, 51, 59, 43, 43, 43, 44, 43, 59, 51, 60, 51, 59, 51, 60, 43, 52, 60, 51, 43, 44, 51, 43, 51, 43, 52, 59, 43, 43, 59, 43, 59, 51, 51, 43, 59, 60, 43, 43, 43, 59, 52, 43, 51, 43, 60, 52, 51, 59, 60, 59, 59, 43, 43, 59, 52, 51, 59, 51, 43, 43, 51, 51, 59, 52, 60, 43, 43, 51, 59, 59, 59, 51, 43, 52, 51, 60, 59, 43, 43, 51, 43, 51, 51, 59, 52, 59, 51, 44, 43, 43, 51, 52, 60, 59, 51, 59, 59, 43, 59, 51, 51, 52, 44, 43, 52, 43, 59, 43, 44, 59]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [4, 5, 7], "data": [true, true, false, true, true, false, true, true, true, true, false, true, true, false, false, false, false, true, true, false, false, false, false, true, false, true, false, false, false, false, true, true, false, false, false, false, false, true, true, true, true, true, false, true, false, true, true, true, false, true, false, false, false, false, true, true, false, false, false, false, true, true, false, false, true, true, false, false, false, true, true, false, false, false, true, true, true, true, true, true, false, false, false, true, true, false, true, false, false, false, false, true, false, true, true, false, false, false, true, true, true, true, false, true, false, true, true, false, false, true, false, true, true, true, true, false, false, false, false, false, false, false, true, true, false, true, false, false, true, false, false, true, false, false, false, false, true, false, false, true]}
tolerance: {} # exact
---
name: less/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: less
params: {}
inputs:
  a: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  b: {"dtype": "int8", "shape": [65538], "scale": 0.02, "zero_point": 9, "file": "../tensors/long.bin"}
