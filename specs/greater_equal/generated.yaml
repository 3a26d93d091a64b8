version: 1
name: greater_equal/float32_both_broadcast
note: "layout: each input is broadcast along an axis of the other"
op: greater_equal
inputs:
  a: {"dtype": "float32", "shape": [3, 1, 7], "data": [0.3743, 1.123, -0.3743, 0.3743, 0.37430003, 0.3743, 1.123, 0.3743, 0.3743, 1.123, 1.1230001, 1.1230001, -0.3743, 0.3743, -0.3743, 1.123, -0.3743, -0.3743, 0.37430003, -0.3743, 1.123]}
  b: {"dtype": "float32", "shape": [4, 1], "data": [0.3743, -0.3743, -0.3743, -0.3743]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 4, 7], "data": [true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, false, false, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/float32_length129
note: "index: more elements than a signed byte counts"
op: greater_equal
inputs:
  a: {"dtype": "float32", "shape": [129], "data": [-0.57070005, 0.5707, -0.5707, 0.57070005, 1.712, 1.712, 1.7120001, -0.57070005, -0.5707, 1.712, 0.5707, 1.7120001, -0.5707, -0.5707, 0.5707, 0.5707, -0.5707, -0.5707, 0.5707, 0.5707, 1.712, -0.5707, -0.5707, 1.7120001, 0.5707, 0.5707, -0.57070005, 0.5707, -0.5707, -0.5707, -0.5707, -0.5707, -0.5707, 1.712, -0.5707, 0.5707, -0.5707, -0.5707, 1.7120001, 0.5707, 0.5707, -0.5707, 0.5707, -0.5707, 1.712, 1.7120001, 0.5707, 1.7120001, 0.5707, -0.5707, 0.5707, 0.5707, 0.5707, 0.5707, 0.57070005, 0.57070005, -0.5707, 0.5707, -0.5707, 0.57070005, 1.712, 1.712, 1.7120001, 1.712, 1.712, 1.712, -0.5707, 1.712, -0.5707, 1.7120001, 0.5707, 1.712, 1.712, -0.5707, 1.712, -0.5707, 1.712, 0.5707, 0.5707, 0.5707, 0.5707, 0.5707, -0.5707, 0.5707, 1.7120001, -0.5707, -0.5707, 0.5707, 1.712, 0.5707, 0.5707, -0.5707, -0.5707, 0.57070005, 0.5707, 1.712, -0.5707, 0.5707, 1.712, -0.5707, 1.712, 1.712, -0.5707, -0.5707, -0.5707, 1.712, 0.5707, -0.57070005, 1.712, -0.5707, 1.7120001, 1.712, 0.5707, -0.57070005, -0.57070005, 0.5707, 1.712, -0.57070005, -0.5707, -0.57070005, 1.712, 0.57070005, 0.5707, -0.57070005, 1.712, -0.5707, -0.5707, 0.5707, 0.5707]}
  b: {"dtype": "float32", "shape": [129], "data": [-0.5707, 0.5707, 1.7120001, 0.57070005, 0.5707, 0.57070005, 0.5707, 1.712, 1.712, 1.712, -0.5707, 0.5707, 0.57070005, 1.712, -0.5707, -0.5707, -0.5707, 1.712, 0.5707, -0.5707, -0.5707, 0.5707, 1.7120001, -0.5707, -0.5707, 1.712, 1.712, -0.5707, -0.5707, -0.57070005, 0.5707, 1.712, 0.5707, -0.57070005, 0.5707, 1.712, 1.712, 0.5707, 0.57070005, 0.5707, -0.5707, 1.712, 1.712, 1.712, 0.57070005, -0.5707, -0.5707, -0.5707, -0.57070005, 0.5707, -0.57070005, -0.5707, 0.5707, 0.5707, 1.712, 0.5707, 0.5707, 1.712, 0.5707, 0.5707, 1.712, 1.712, -0.57070005, -0.5707, 1.712, 0.5707, 1.7120001, 1.7120001, -0.5707, -0.5707, -0.57070005, -0.5707, 0.57070005, 1.712, -0.5707, 0.5707, -0.5707, -0.57070005, 1.712, 1.712, 0.5707, -0.5707, 1.7120001, 1.712, 0.5707, 0.57070005, -0.57070005, 0.5707, 1.712, 0.5707, -0.57070005, 0.5707, 1.712, 0.5707, 1.712, -0.5707, 0.5707, 1.7120001, -0.5707, 1.712, -0.5707, 1.712, -0.5707, 1.712, 1.712, -0.5707, -0.57070005, -0.5707, 1.712, 1.7120001, 1.712, 1.712, 0.5707, 1.7120001, -0.5707, -0.5707, 1.712, 1.712, 0.5707, 1.712, -0.5707, -0.5707, 1.7120001, -0.5707, -0.57070005, 0.5707, 0.5707, 1.712, -0.5707]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [129], "data": [false, true, false, true, true, true, true, false, false, true, true, true, false, false, true, true, true, false, true, true, true, false, false, true, true, false, false, true, true, true, false, false, false, true, false, false, false, false, true, true, true, false, false, false, true, true, true, true, true, false, true, true, true, true, false, true, false, false, false, true, true, true, true, true, true, true, false, false, true, true, true, true, true, false, true, false, true, true, false, false, true, true, false, false, true, false, true, true, true, true, true, false, false, true, false, true, false, false, true, false, true, true, true, false, false, true, true, false, true, false, true, true, true, false, false, true, true, false, false, false, true, true, false, false, true, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/float32_length257
note: "index: more elements than a byte counts"
op: greater_equal
inputs:
  a: {"dtype": "float32", "shape": [257], "file": "../tensors/8a1fad0f325b7706.npy"}
  b: {"dtype": "float32", "shape": [257], "file": "../tensors/b2202f5a70c9f2b7.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [257], "file": "../tensors/9d9c968c4447757a.npy"}
tolerance: {} # exact
---
version: 1
name: greater_equal/float32_scalar_first
note: "layout: the first input is one value"
op: greater_equal
inputs:
  a: {"dtype": "float32", "shape": [], "data": [0.7591]}
  b: {"dtype": "float32", "shape": [4, 5, 8], "data": [0.7591, -0.253, 0.7591, 0.253, 0.253, 0.253, 0.253, 0.253, 0.25300002, -0.253, 0.7591, 0.7591, -0.253, 0.7591, 0.7591, 0.253, 0.253, 0.7591, 0.253, 0.253, 0.7591, 0.7591, 0.7591, 0.253, 0.253, 0.7591001, 0.253, -0.253, 0.253, 0.7591, 0.253, -0.253, 0.253, 0.7591, 0.7591, 0.253, 0.7591, -0.253, 0.253, 0.253, 0.25300002, -0.253, 0.253, 0.25300002, 0.253, 0.253, -0.25300002, -0.253, -0.253, 0.253, 0.7591, -0.253, 0.25300002, 0.25300002, 0.7591001, 0.7591, -0.253, -0.253, 0.7591, 0.25300002, -0.253, -0.253, 0.253, -0.253, 0.7591, 0.253, 0.253, 0.7591, 0.7591, 0.7591001, 0.7591001, -0.25300002, 0.7591, 0.253, 0.253, 0.7591001, -0.253, -0.25300002, -0.253, 0.7591, -0.25300002, 0.7591, -0.253, 0.7591, -0.253, -0.253, 0.253, 0.25300002, -0.253, 0.25300002, -0.25300002, 0.253, 0.7591, 0.253, 0.253, -0.253, 0.7591, 0.7591, 0.7591, 0.253, 0.25300002, 0.25300002, -0.253, 0.7591, -0.253, 0.7591001, 0.253, 0.7591, 0.25300002, -0.253, 0.7591, 0.7591, 0.7591, 0.7591001, -0.253, 0.253, 0.7591, -0.253, 0.7591, 0.7591, 0.253, 0.7591, 0.253, -0.253, 0.253, -0.253, 0.7591, 0.253, 0.7591001, 0.253, 0.25300002, 0.7591, 0.7591001, 0.253, 0.253, 0.7591, 0.253, -0.253, -0.253, 0.253, 0.253, -0.253, 0.253, 0.7591001, 0.25300002, 0.7591001, 0.7591, 0.7591001, 0.25300002, 0.25300002, 0.7591001, 0.7591001, -0.253, 0.7591, -0.253, 0.7591001, 0.7591001, -0.253, 0.7591, 0.253]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [4, 5, 8], "data": [true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, false, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, false, true, true, true, true, true, true, true, true, true, true, false, true, false, true, false, true, true, false, false, true, true, true, false, false, true, true, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/float32_special
note: "special_value: every pair of NaN, infinities, zeros, subnormals and the largest values"
op: greater_equal
inputs:
  a: {"dtype": "float32", "shape": [162], "data": ["nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0]}
  b: {"dtype": "float32", "shape": [162], "data": ["nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [162], "data": [false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, false, true, false, true, false, true, false, true, false, true, false, true, true, false, true, false, false, true, false, false, true, false, true, false, true, true, false, false, false, true, true, true, false, false, false, true, false, true, false, true, false, true, false, true, false, false, false, true, true, false, false, true, false, true, false, false, true, false, true, true, true, true, false, true, false, true, false, false, true, false, false, true, false, true, false, true, false, true, false, true, false, true, true, false, false, true, true, false, false, true, false, false, true, false, true, false, false, true, false, true, false, false, true, false, true, false, false, true, false, true, false, true, false, true, false, true, false, false, false, true, true, false, true, false, false, true, false, false, true, false, false, true, false, true, false, false, true, true, true, false, true, false]}
tolerance: {} # exact
---
version: 1
name: greater_equal/float32_special_6k
note: "special_value: every pair of NaN, infinities, zeros, subnormals and the largest values"
op: greater_equal
inputs:
  a: {"dtype": "float32", "shape": [339], "file": "../tensors/a8d7319d54f6e37a.npy"}
  b: {"dtype": "float32", "shape": [339], "file": "../tensors/ade5b45dedf06cb9.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [339], "file": "../tensors/e72635092119e331.npy"}
tolerance: {} # exact
---
version: 1
name: greater_equal/float32_square_row
note: "layout: a row against a square, where the wrong axis does not crash"
op: greater_equal
inputs:
  a: {"dtype": "float32", "shape": [7, 7], "data": [1.929, 0.64280003, -0.64280003, 1.929, 1.929, -0.64280003, 1.929, -0.64280003, 0.6428, 0.64280003, -0.6428, -0.64280003, 1.929, 1.929, -0.64280003, 0.64280003, 0.6428, 0.6428, -0.6428, 0.64280003, 1.929, 0.6428, 1.9290001, 0.64280003, 0.64280003, 1.929, 1.929, 0.6428, -0.6428, 1.9290001, -0.6428, 1.929, 1.929, -0.6428, -0.6428, 1.929, -0.6428, 1.929, -0.6428, -0.6428, 1.929, -0.64280003, 1.929, 0.64280003, 0.6428, 1.929, -0.6428, -0.64280003, 0.6428]}
  b: {"dtype": "float32", "shape": [7], "data": [0.64280003, -0.6428, -0.64280003, 1.929, 1.929, -0.64280003, 0.6428]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [7, 7], "data": [true, true, true, true, true, true, true, false, true, true, false, false, true, true, false, true, true, false, false, true, true, false, true, true, false, true, true, true, false, true, true, true, true, true, false, true, true, true, false, false, true, false, true, true, true, true, false, true, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/float32_tail31
note: "tail: a length around a multiple of the vector width"
op: greater_equal
inputs:
  a: {"dtype": "float32", "shape": [31], "data": [-0.25430003, 0.2543, 0.763, -0.25430003, 0.2543, 0.2543, 0.7630001, 0.25430003, 0.2543, -0.2543, 0.763, 0.763, 0.763, 0.2543, -0.2543, 0.763, 0.7630001, -0.2543, 0.763, 0.2543, -0.25430003, 0.7630001, -0.2543, 0.763, 0.763, -0.2543, -0.2543, 0.763, 0.2543, 0.763, 0.763]}
  b: {"dtype": "float32", "shape": [31], "data": [-0.25430003, 0.2543, -0.2543, 0.2543, 0.763, 0.763, 0.2543, 0.763, -0.2543, 0.25430003, -0.2543, 0.2543, 0.763, 0.763, 0.2543, -0.2543, -0.2543, 0.763, 0.2543, 0.2543, 0.7630001, 0.763, 0.763, -0.2543, 0.763, 0.763, 0.763, 0.763, 0.763, 0.763, -0.2543]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [31], "data": [true, true, true, false, false, false, true, false, true, false, true, true, true, false, false, true, true, false, true, true, false, true, false, true, true, false, false, true, false, true, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/float32_tail64
note: "tail: a length around a multiple of the vector width"
op: greater_equal
inputs:
  a: {"dtype": "float32", "shape": [64], "data": [0.9162, -0.3054, -0.3054, 0.9162, 0.3054, 0.9162, 0.3054, 0.9162, -0.3054, -0.3054, -0.3054, 0.9162, 0.3054, -0.3054, 0.9162, -0.3054, 0.30540004, -0.3054, -0.3054, 0.3054, 0.91620004, 0.9162, 0.91620004, 0.91620004, -0.30540004, 0.3054, 0.9162, 0.3054, -0.3054, 0.9162, -0.3054, -0.3054, 0.3054, 0.3054, 0.3054, 0.3054, 0.91620004, 0.9162, 0.3054, -0.3054, 0.3054, -0.3054, 0.9162, 0.30540004, -0.30540004, 0.3054, 0.9162, -0.3054, 0.3054, -0.3054, 0.3054, -0.3054, 0.9162, -0.3054, -0.3054, -0.3054, -0.3054, -0.30540004, 0.9162, -0.3054, 0.3054, -0.3054, -0.3054, 0.9162]}
  b: {"dtype": "float32", "shape": [64], "data": [0.3054, 0.3054, -0.30540004, -0.3054, 0.3054, 0.9162, 0.9162, 0.9162, -0.30540004, 0.9162, 0.30540004, 0.3054, 0.3054, 0.3054, -0.3054, 0.3054, 0.9162, 0.9162, 0.30540004, 0.9162, 0.3054, 0.3054, -0.3054, -0.3054, -0.3054, 0.9162, 0.30540004, 0.9162, -0.3054, 0.3054, -0.3054, -0.3054, -0.3054, 0.91620004, 0.3054, -0.3054, -0.30540004, 0.9162, 0.9162, -0.3054, 0.30540004, -0.3054, -0.3054, -0.30540004, 0.9162, -0.3054, 0.3054, -0.3054, 0.9162, 0.30540004, 0.91620004, 0.3054, -0.3054, -0.3054, -0.30540004, 0.9162, 0.9162, 0.9162, -0.3054, 0.30540004, 0.3054, -0.3054, -0.3054, 0.3054]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [64], "data": [true, false, true, true, true, true, false, true, true, false, false, true, true, false, true, false, false, false, false, false, true, true, true, true, false, false, true, false, true, true, true, true, true, false, true, true, true, true, false, true, false, true, true, true, false, true, true, true, false, false, false, false, true, true, true, false, false, false, true, false, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/float32_to_bit_same_shape
note: "zero_point: each tensor has its own quantization, if any"
op: greater_equal
inputs:
  a: {"dtype": "float32", "shape": [4, 5, 8], "data": [1.774, 0.5912, 1.774, 1.7740002, 0.5912, -0.5912, 0.5912, 1.774, 0.5912, 0.5912, 1.774, -0.5912, 1.774, 0.5912, 0.59120005, -0.5912, 0.5912, 0.5912, -0.5912, 0.5912, 0.5912, -0.5912, -0.5912, 1.7740002, -0.59120005, 0.5912, 0.5912, -0.5912, 1.774, 0.5912, -0.5912, -0.5912, 1.774, -0.5912, -0.59120005, 1.774, 1.774, 1.774, 1.774, -0.5912, -0.5912, 0.5912, 1.7740002, 1.774, 0.5912, -0.5912, -0.5912, 1.774, 0.59120005, -0.5912, 1.774, 1.774, 1.774, 1.774, 0.5912, 0.5912, -0.5912, 0.5912, 1.774, -0.5912, -0.5912, 1.774, 0.5912, 1.7740002, 1.774, -0.5912, 0.5912, 1.774, -0.5912, -0.59120005, 1.774, 1.7740002, 1.774, 1.774, 0.5912, -0.5912, 1.774, -0.5912, 0.5912, 1.774, 0.5912, 1.774, 0.5912, 1.774, 0.5912, 0.59120005, -0.5912, 1.774, -0.59120005, 1.774, -0.5912, 1.774, 0.5912, 0.59120005, 1.7740002, 0.5912, 0.5912, 1.774, 1.774, -0.5912, -0.59120005, 0.5912, 1.774, 0.5912, 0.5912, 1.774, -0.5912, 0.5912, -0.5912, -0.5912, 0.5912, -0.59120005, -0.59120005, 1.774, 1.774, 0.5912, -0.5912, 0.5912, -0.5912, -0.5912, 1.7740002, -0.59120005, 1.774, -0.5912, 0.5912, -0.5912, 0.5912, -0.5912, 1.774, 1.774, 0.5912, 0.5912, -0.5912, 1.7740002, 1.774, 0.5912, 0.5912, -0.5912, -0.5912, 1.774, -0.59120005, 1.774, 1.7740002, 1.774, 0.59120005, 0.5912, 1.774, 1.774, 0.5912, 0.5912, 0.5912, -0.5912, 0.5912, 1.7740002, 0.5912, 1.774, 1.774, 1.774, 1.774, -0.5912]}
  b: {"dtype": "float32", "shape": [4, 5, 8], "data": [0.5912, 0.5912, 1.774, 0.5912, 1.774, -0.5912, -0.5912, 1.7740002, 0.5912, -0.5912, -0.5912, 0.59120005, 1.774, -0.59120005, 0.59120005, 0.5912, -0.59120005, -0.5912, 0.5912, -0.5912, -0.5912, -0.5912, 1.774, -0.5912, -0.5912, 0.5912, -0.5912, -0.5912, -0.5912, 0.5912, 1.7740002, -0.5912, -0.5912, 0.5912, -0.5912, -0.5912, 1.774, 0.5912, -0.5912, 1.774, -0.59120005, 0.5912, -0.59120005, 1.774, 1.7740002, 0.59120005, 0.5912, 1.774, 1.774, 0.5912, 1.774, 1.774, 0.5912, -0.5912, -0.5912, -0.59120005, 1.774, -0.5912, 0.5912, 0.5912, 0.5912, 0.5912, -0.5912, 1.774, 1.774, -0.59120005, 1.774, -0.5912, 1.774, 0.5912, -0.5912, 0.5912, -0.59120005, 1.774, 1.774, -0.5912, -0.5912, -0.5912, -0.5912, 0.5912, 0.5912, 0.5912, 1.774, 1.774, 0.5912, 1.7740002, -0.5912, 0.5912, -0.59120005, -0.5912, 1.774, 1.7740002, 1.774, 1.774, 0.5912, -0.5912, 1.774, -0.5912, 1.7740002, -0.5912, -0.5912, 1.774, 1.7740002, 0.5912, 0.5912, -0.5912, 1.774, -0.5912, 0.5912, 0.59120005, 0.5912, 1.774, -0.5912, -0.59120005, 0.5912, 1.774, 1.774, -0.5912, 0.5912, 0.5912, -0.5912, 1.774, -0.5912, 1.774, 0.5912, 0.59120005, -0.5912, 0.5912, -0.5912, -0.5912, 1.7740002, 1.774, -0.5912, -0.5912, 0.5912, -0.5912, 0.59120005, -0.5912, -0.59120005, -0.5912, -0.59120005, -0.5912, -0.5912, 1.774, 0.59120005, 0.5912, 0.5912, 0.5912, 0.5912, 1.774, 1.7740002, -0.5912, -0.5912, -0.5912, 0.5912, 0.59120005, -0.5912, 1.7740002, -0.5912, -0.5912]}
output: {"dtype": "bit"}
expect: {"dtype": "bit", "shape": [4, 5, 8], "data": [true, true, true, true, false, true, true, false, true, true, true, false, true, true, true, false, true, true, false, true, true, true, false, true, false, true, true, true, true, true, false, true, true, false, false, true, true, true, true, false, true, true, true, true, false, false, false, true, false, false, true, true, true, true, true, true, false, true, true, false, false, true, true, true, true, true, false, true, false, false, true, true, true, true, false, true, true, true, true, true, true, true, false, true, true, false, true, true, true, true, false, false, false, false, true, true, false, true, false, true, false, false, false, true, true, true, false, true, false, false, true, false, false, true, true, false, false, true, false, false, true, false, true, false, true, false, true, false, true, true, false, false, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, false, false, true, true, true, true, true, true, false, true, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/int64_extremes
note: "overflow: the ends of the range, and values that no float holds"
op: greater_equal
inputs:
  a: {"dtype": "int64", "shape": [4, 4, 5], "data": [0, 9223372032559808513, 0, 1, 9223372032559808512, 9223372032559808512, 0, 0, 0, 1, 9223372032559808512, 0, 9223372032559808512, 9223372032559808512, 9223372032559808513, 0, 9223372032559808513, -9223372032559808512, 9223372032559808512, 0, 0, 0, 0, -9223372032559808512, 9223372032559808513, 0, 9223372032559808512, -9223372032559808512, 0, 0, 0, 0, -9223372032559808512, 1, -9223372032559808512, -9223372032559808512, -9223372032559808512, 9223372032559808512, 0, 9223372032559808512, 1, 0, -9223372032559808512, 0, 0, 0, -9223372032559808512, 0, -9223372032559808512, 1, 9223372032559808512, -9223372032559808512, -9223372032559808512, 0, 0, 9223372032559808512, 0, 0, 1, -9223372032559808512, 9223372032559808513, -9223372032559808512, 0, -9223372032559808512, -9223372032559808511, -9223372032559808512, 9223372032559808513, 0, -9223372032559808512, -9223372032559808512, 1, 9223372032559808512, 9223372032559808512, 0, 1, -9223372032559808512, 9223372032559808513, 9223372032559808513, 9223372032559808512, 9223372032559808512]}
  b: {"dtype": "int64", "shape": [4, 4, 5], "data": [0, 9223372032559808512, 9223372032559808512, 9223372032559808512, 0, 9223372032559808512, -9223372032559808512, 9223372032559808512, 0, 9223372032559808512, -9223372032559808512, -9223372032559808512, 0, 9223372032559808512, 9223372032559808513, 9223372032559808512, 9223372032559808513, 9223372032559808512, 1, 9223372032559808512, 9223372032559808512, 9223372032559808513, 9223372032559808512, 0, 0, 9223372032559808512, 0, 0, 0, 9223372032559808512, -9223372032559808511, 1, -9223372032559808512, -9223372032559808512, 9223372032559808512, 0, 9223372032559808513, 0, 0, 0, 0, 0, 0, 9223372032559808513, -9223372032559808512, 9223372032559808513, 1, 0, -9223372032559808511, -9223372032559808512, -9223372032559808512, 9223372032559808512, 0, 9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808512, -9223372032559808512, 9223372032559808512, 0, -9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, 0, 9223372032559808512, 0, 9223372032559808512, 9223372032559808512, 0, -9223372032559808512, 0, 1, 0, 9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [4, 4, 5], "data": [true, true, false, false, true, true, true, false, true, false, true, true, true, true, true, false, true, false, true, false, false, false, false, false, true, false, true, false, true, false, true, false, true, true, false, false, false, true, true, true, true, true, false, false, true, false, false, true, false, true, true, false, false, false, false, true, true, true, false, false, true, false, true, false, false, false, true, true, false, false, true, true, true, false, true, false, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/int8_both_broadcast
note: "layout: each input is broadcast along an axis of the other"
op: greater_equal
inputs:
  a: {"dtype": "int8", "shape": [4, 1, 7], "scale": 0.015625, "zero_point": -47, "data": [-15, -78, -47, -15, -79, -46, -79, -79, -15, -78, -47, -79, -15, -79, -47, -47, -15, -47, -79, -79, -79, -79, -79, -47, -15, -15, -15, -47]}
  b: {"dtype": "int8", "shape": [5, 1], "scale": 0.0625, "zero_point": -49, "data": [-49, -41, -57, -56, -57]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [4, 5, 7], "data": [true, false, true, true, false, true, false, true, false, false, true, false, false, false, true, true, true, true, true, true, true, true, false, true, true, false, true, false, true, true, true, true, true, true, true, false, true, false, true, false, true, false, false, true, false, false, false, true, false, true, true, true, true, true, true, true, false, true, false, true, false, true, false, true, true, true, true, true, true, true, true, true, true, true, false, false, false, false, false, true, false, false, false, false, true, true, true, true, true, true, true, true, true, true, true, false, false, false, true, true, true, true, true, true, true, false, false, true, true, true, true, true, false, false, false, true, true, true, false, true, true, true, true, true, true, true, false, false, true, true, true, true, true, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/int8_same_shape
note: "zero_point: each tensor has its own quantization, if any"
op: greater_equal
inputs:
  a: {"dtype": "int8", "shape": [4, 5, 7], "scale": 0.015625, "zero_point": -34, "data": [-33, -34, -34, -34, -34, -34, -2, -34, -66, -1, -33, -34, -34, -34, -2, -2, -1, -34, -2, -66, -2, -33, -34, -34, -66, -34, -1, -34, -34, -65, -65, -66, -66, -34, -1, -34, -34, -34, -66, -34, -34, -33, -2, -34, -34, -66, -34, -34, -66, -66, -66, -65, -34, -34, -66, -2, -34, -34, -34, -66, -66, -1, -34, -34, -2, -34, -34, -33, -2, -65, -2, -2, -66, -1, -66, -1, -2, -2, -66, -34, -34, -2, -1, -2, -33, -65, -66, -65, -65, -2, -33, -34, -2, -1, -1, -66, -66, -34, -2, -2, -2, -34, -2, -33, -34, -34, -65, -66, -66, -2, -33, -66, -33, -34, -66, -34, -2, -2, -34, -34, -34, -2, -34, -34, -66, -1, -33, -34, -2, -65, -2, -66, -66, -2, -1, -1, -2, -65, -34, -34]}
  b: {"dtype": "int8", "shape": [4, 5, 7], "scale": 0.0625, "zero_point": -24, "data": [-32, -32, -23, -24, -32, -16, -15, -15, -31, -24, -16, -32, -15, -32, -32, -32, -23, -23, -16, -23, -32, -32, -24, -24, -16, -32, -16, -16, -16, -15, -32, -23, -24, -16, -32, -16, -23, -32, -24, -32, -24, -16, -32, -32, -32, -24, -16, -16, -16, -23, -23, -24, -24, -24, -32, -24, -32, -16, -32, -24, -16, -24, -23, -23, -16, -16, -24, -24, -31, -24, -32, -24, -32, -32, -32, -15, -32, -16, -24, -32, -23, -32, -23, -24, -15, -16, -24, -16, -16, -16, -16, -32, -16, -23, -16, -16, -24, -16, -32, -31, -24, -32, -16, -16, -32, -32, -32, -15, -32, -24, -32, -24, -31, -32, -31, -32, -24, -24, -16, -31, -24, -23, -32, -31, -24, -24, -32, -16, -32, -24, -32, -31, -16, -15, -32, -32, -24, -32, -32, -24]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [4, 5, 7], "data": [true, true, false, true, true, false, false, false, false, true, false, true, false, true, true, true, true, false, true, false, true, true, true, true, false, true, true, false, false, false, true, false, false, false, true, false, false, true, false, true, true, false, true, true, true, false, false, false, false, false, false, false, true, true, true, true, true, false, true, false, false, true, false, false, true, false, true, true, true, false, true, true, true, true, true, false, true, true, false, true, false, true, true, true, false, false, false, false, false, true, false, true, true, true, true, false, false, false, true, true, true, true, true, false, true, true, true, false, true, true, true, false, true, true, false, true, true, true, false, true, true, true, true, true, false, true, true, false, true, false, true, false, false, false, true, true, true, true, true, true]}
tolerance: {} # exact
---
name: greater_equal/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: greater_equal
params: {}
inputs:
  a: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  b: {"dtype": "int8", "shape": [65538], "scale": 0.02, "zero_point": 9, "file": "../tensors/long.bin"}
