version: 1
name: equal/float32_both_broadcast
note: "layout: each input is broadcast along an axis of the other"
op: equal
inputs:
  a: {"dtype": "float32", "shape": [3, 1, 7], "data": [2.92, 2.92, -0.9733, 2.92, -0.9733, -0.97330004, 0.97330004, 2.9200003, 2.92, 0.9733, -0.9733, 0.9733, 0.9733, 2.92, 0.9733, 0.9733, -0.9733, 2.92, 2.92, -0.9733, 0.9733]}
  b: {"dtype": "float32", "shape": [4, 1], "data": [2.92, 0.9733, -0.9733, 0.9733]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 4, 7], "data": [true, true, false, true, false, false, false, false, false, false, false, false, false, false, false, false, true, false, true, false, false, false, false, false, false, false, false, false, false, true, false, false, false, false, true, false, false, true, false, true, true, false, false, false, false, true, false, false, false, false, false, true, false, true, true, false, false, false, false, true, true, false, false, true, true, false, false, false, false, true, false, false, true, false, false, true, false, true, true, false, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: equal/float32_length129
note: "index: more elements than a signed byte counts"
op: equal
inputs:
  a: {"dtype": "float32", "shape": [129], "data": [2.442, 0.8139, 2.442, 0.8139, 2.442, 2.4420002, 0.8139, 0.8139, 0.8139, -0.8139, -0.8139, 0.8139, 2.442, -0.8139, 2.4420002, -0.8139, 2.442, 2.442, 2.442, 2.442, 2.442, 0.81390005, 0.8139, 0.81390005, -0.8139, 0.8139, 0.8139, 2.442, 0.8139, 2.4420002, 2.442, 0.8139, 0.8139, 0.8139, 2.442, 2.442, 0.8139, 2.442, -0.8139, 2.442, 2.442, 0.81390005, 2.442, 2.442, 2.4420002, 2.442, 2.4420002, -0.81390005, 2.442, 0.8139, 0.8139, 2.442, 0.8139, -0.8139, 2.442, -0.81390005, -0.8139, 0.8139, -0.8139, 2.442, -0.8139, 2.442, 2.442, -0.8139, 2.442, 2.442, 2.4420002, 2.442, 2.4420002, -0.8139, -0.8139, 2.442, -0.8139, 2.442, -0.8139, 2.442, -0.8139, 2.442, 2.442, 0.81390005, 0.8139, -0.8139, -0.8139, 2.442, -0.8139, -0.8139, 2.442, -0.8139, 0.8139, 2.442, -0.81390005, -0.81390005, 2.442, 0.81390005, 0.8139, 0.8139, 2.4420002, 0.8139, 2.442, 2.4420002, -0.8139, 2.4420002, -0.8139, -0.8139, 0.8139, -0.81390005, -0.8139, -0.8139, 2.442, 0.8139, -0.8139, 0.8139, 2.442, 0.8139, -0.81390005, -0.8139, -0.8139, 0.8139, -0.81390005, -0.81390005, 2.442, 2.4420002, 0.8139, -0.8139, 0.81390005, -0.8139, 2.442, 2.442, 0.8139]}
  b: {"dtype": "float32", "shape": [129], "data": [-0.81390005, 0.8139, -0.8139, 2.442, 2.442, 2.442, 2.442, 2.442, -0.81390005, 2.4420002, 2.442, 0.8139, 0.8139, -0.8139, -0.81390005, 0.81390005, 2.442, 0.8139, 2.442, 0.8139, 0.8139, -0.8139, 0.81390005, -0.8139, 2.442, -0.8139, 0.8139, 2.4420002, -0.8139, -0.8139, 2.442, -0.8139, 0.8139, 2.442, 0.81390005, 0.8139, 2.442, 2.442, 0.8139, -0.8139, 2.4420002, -0.8139, -0.8139, 2.442, 2.442, -0.8139, -0.8139, 2.442, -0.8139, -0.8139, -0.81390005, 0.81390005, 0.81390005, 2.442, 0.8139, -0.8139, 0.8139, -0.8139, 0.8139, -0.8139, 2.442, 2.442, -0.8139, 2.4420002, -0.8139, 0.8139, -0.8139, 2.442, 2.4420002, 2.4420002, 2.442, -0.8139, -0.8139, 2.442, 2.4420002, 0.8139, 0.8139, 2.442, -0.8139, 0.8139, 0.8139, 2.442, 2.442, 0.8139, -0.8139, 0.8139, 0.81390005, -0.81390005, 2.442, 2.442, -0.8139, -0.8139, 2.442, 0.8139, 2.4420002, 0.81390005, 2.4420002, -0.8139, 2.442, 2.442, -0.8139, 2.4420002, -0.8139, -0.8139, 2.4420002, 2.442, -0.8139, 2.442, 0.8139, 0.8139, 2.442, 0.8139, 0.8139, 2.4420002, -0.8139, -0.8139, 0.81390005, -0.8139, 2.442, -0.81390005, 2.442, 0.81390005, 0.81390005, -0.81390005, -0.8139, 2.442, 0.81390005, 2.4420002, 0.8139]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [129], "data": [false, true, false, false, true, false, false, false, false, false, false, true, false, true, false, false, true, false, true, false, false, false, false, false, false, false, true, false, false, false, true, false, true, false, false, false, false, true, false, false, false, false, false, true, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, true, false, false, false, false, false, true, true, false, false, false, true, true, false, false, false, true, false, false, true, false, false, false, true, false, false, false, false, true, false, false, true, false, false, false, true, false, true, false, true, true, true, true, false, false, true, false, false, true, false, true, false, false, false, true, false, false, false, true, true, false, false, false, false, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: equal/float32_length257
note: "index: more elements than a byte counts"
op: equal
inputs:
  a: {"dtype": "float32", "shape": [257], "file": "../tensors/35d756ef12065245.npy"}
  b: {"dtype": "float32", "shape": [257], "file": "../tensors/b7c05c3b12ecfec4.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [257], "file": "../tensors/17c3608794c358bc.npy"}
tolerance: {} # exact
---
version: 1
name: equal/float32_special
note: "special_value: every pair of NaN, infinities, zeros, subnormals and the largest values"
op: equal
inputs:
  a: {"dtype": "float32", "shape": [162], "data": ["nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0]}
  b: {"dtype": "float32", "shape": [162], "data": ["nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [162], "data": [false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, false, false, true, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false]}
tolerance: {} # exact
---
version: 1
name: equal/float32_special_6k
note: "special_value: every pair of NaN, infinities, zeros, subnormals and the largest values"
op: equal
inputs:
  a: {"dtype": "float32", "shape": [339], "file": "../tensors/a8d7319d54f6e37a.npy"}
  b: {"dtype": "float32", "shape": [339], "file": "../tensors/ade5b45dedf06cb9.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [339], "file": "../tensors/ecb2346e158a752b.npy"}
tolerance: {} # exact
---
version: 1
name: equal/float32_square_row
note: "layout: a row against a square, where the wrong axis does not crash"
op: equal
inputs:
  a: {"dtype": "float32", "shape": [7, 7], "data": [-0.9124, -0.9124, 0.91240007, -0.9124, -0.91240007, -0.9124, -0.9124, 0.9124, 0.91240007, 0.91240007, 2.737, -0.91240007, 2.737, -0.91240007, -0.9124, -0.9124, -0.9124, 2.737, 2.7370002, -0.91240007, -0.9124, -0.9124, 0.9124, 2.7370002, 2.737, 2.737, 0.9124, -0.91240007, 0.9124, 0.9124, 2.737, -0.91240007, 0.9124, 2.7370002, 0.9124, 0.9124, -0.9124, 0.9124, 2.7370002, 2.737, 2.737, 2.737, 2.737, 2.737, 0.9124, -0.9124, 0.9124, 0.9124, 0.9124]}
  b: {"dtype": "float32", "shape": [7], "data": [-0.9124, 2.737, 0.9124, -0.91240007, 2.737, 2.737, 0.9124]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [7, 7], "data": [true, false, false, false, false, false, false, false, false, false, false, false, true, false, true, false, false, false, false, false, false, true, false, false, false, true, false, false, false, false, false, true, false, false, true, false, false, true, false, true, true, false, false, true, true, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: equal/float32_tail31
note: "tail: a length around a multiple of the vector width"
op: equal
inputs:
  a: {"dtype": "float32", "shape": [31], "data": [-0.25430003, 0.2543, 0.763, -0.25430003, 0.2543, 0.2543, 0.7630001, 0.25430003, 0.2543, -0.2543, 0.763, 0.763, 0.763, 0.2543, -0.2543, 0.763, 0.7630001, -0.2543, 0.763, 0.2543, -0.25430003, 0.7630001, -0.2543, 0.763, 0.763, -0.2543, -0.2543, 0.763, 0.2543, 0.763, 0.763]}
  b: {"dtype": "float32", "shape": [31], "data": [-0.25430003, 0.2543, -0.2543, 0.2543, 0.763, 0.763, 0.2543, 0.763, -0.2543, 0.25430003, -0.2543, 0.2543, 0.763, 0.763, 0.2543, -0.2543, -0.2543, 0.763, 0.2543, 0.2543, 0.7630001, 0.763, 0.763, -0.2543, 0.763, 0.763, 0.763, 0.763, 0.763, 0.763, -0.2543]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [31], "data": [true, true, false, false, false, false, false, false, false, false, false, false, true, false, false, false, false, false, false, true, false, false, false, false, true, false, false, true, false, true, false]}
tolerance: {} # exact
---
version: 1
name: equal/float32_tail64
note: "tail: a length around a multiple of the vector width"
op: equal
inputs:
  a: {"dtype": "float32", "shape": [64], "data": [-0.4544, 0.4544, 0.4544, 1.363, 1.363, -0.4544, 1.363, -0.45440003, -0.4544, 1.363, -0.4544, 0.45440003, 0.45440003, -0.45440003, -0.45440003, 1.363, -0.4544, -0.4544, 0.4544, 1.363, 1.363, 0.4544, -0.4544, -0.4544, 1.363, -0.4544, 0.4544, 1.363, 1.363, 0.4544, -0.4544, 1.363, 1.3630002, 0.4544, -0.4544, 1.363, -0.4544, 0.4544, 0.4544, -0.4544, 0.4544, 0.45440003, 0.45440003, -0.4544, 1.363, -0.4544, 0.4544, -0.4544, 1.363, -0.4544, -0.4544, -0.4544, 0.45440003, -0.4544, -0.45440003, -0.4544, -0.4544, -0.4544, 0.4544, -0.4544, 1.3630002, 0.45440003, -0.4544, -0.4544]}
  b: {"dtype": "float32", "shape": [64], "data": [-0.4544, 0.45440003, 1.363, -0.4544, 1.363, 1.363, 0.4544, 0.45440003, -0.4544, 1.363, -0.4544, 1.363, -0.4544, 0.45440003, 0.4544, 0.4544, 0.4544, -0.4544, 1.363, 1.363, 1.363, 1.3630002, 0.4544, 0.45440003, 1.363, -0.4544, -0.4544, -0.4544, 0.4544, 1.363, 1.363, -0.4544, 0.4544, 0.4544, 0.4544, 1.363, 0.4544, -0.45440003, 0.45440003, 1.363, 0.45440003, -0.4544, -0.4544, -0.4544, 0.4544, 0.4544, 0.4544, 1.363, -0.45440003, -0.45440003, 1.363, -0.4544, 0.4544, 0.4544, -0.4544, 1.363, -0.4544, 0.4544, 0.4544, -0.4544, 1.363, 0.4544, 1.363, 0.4544]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [64], "data": [true, false, false, false, true, false, false, false, true, true, true, false, false, false, false, false, false, true, false, true, true, false, false, false, true, true, false, false, false, false, false, false, false, true, false, true, false, false, false, false, false, false, false, true, false, false, true, false, false, false, false, true, false, false, false, false, true, false, true, true, false, false, false, false]}
tolerance: {} # exact
---
version: 1
name: equal/float32_to_bit_same_shape
note: "zero_point: each tensor has its own quantization, if any"
op: equal
inputs:
  a: {"dtype": "float32", "shape": [4, 5, 8], "data": [-0.66590005, 0.6659, 0.66590005, 0.6659, 0.6659, 0.66590005, -0.6659, 1.998, 1.9980001, 0.6659, 1.998, 1.9980001, 1.998, 0.6659, 0.6659, 0.6659, -0.6659, -0.6659, 1.998, 0.66590005, 0.6659, 0.6659, 1.998, 0.66590005, 1.9980001, 1.9980001, -0.6659, -0.66590005, 1.998, 0.6659, 1.998, 1.9980001, 0.6659, 1.998, 1.998, 0.6659, 0.6659, 1.998, -0.6659, 1.998, 1.9980001, 0.6659, 0.66590005, -0.6659, -0.66590005, 0.66590005, 0.66590005, -0.6659, 1.998, 0.6659, 0.66590005, 0.66590005, 1.998, 1.998, -0.66590005, 1.998, 1.998, 1.998, 1.998, 0.6659, 1.998, -0.6659, -0.6659, 0.66590005, -0.6659, -0.6659, 1.998, -0.6659, 0.6659, 0.66590005, -0.6659, -0.66590005, 1.998, 0.6659, -0.6659, 1.998, 1.998, 1.998, 0.6659, 1.998, -0.6659, 1.998, 0.6659, 1.998, 0.6659, 0.66590005, -0.6659, 1.998, 0.6659, 0.6659, 1.998, -0.66590005, 0.6659, 0.6659, -0.6659, 0.66590005, -0.6659, -0.6659, -0.6659, 1.998, 1.998, -0.6659, 1.998, -0.66590005, 1.998, -0.66590005, 1.998, -0.6659, -0.6659, -0.6659, 1.998, -0.6659, 0.6659, -0.6659, -0.6659, 1.998, 0.6659, -0.6659, 1.9980001, -0.6659, 0.6659, 1.998, 0.6659, 0.6659, 1.998, 1.9980001, 1.998, -0.6659, 0.66590005, -0.6659, 0.6659, 1.9980001, 1.998, 1.998, -0.6659, 1.9980001, -0.6659, -0.6659, 0.6659, -0.6659, 0.66590005, -0.6659, 1.998, -0.6659, 0.6659, 0.66590005, -0.6659, -0.6659, 0.6659, -0.6659, 1.9980001, 1.998, -0.66590005, 1.998, 1.998, 0.6659, 0.6659, 1.998, -0.66590005, 0.6659]}
  b: {"dtype": "float32", "shape": [4, 5, 8], "data": [-0.66590005, -0.6659, 1.998, -0.6659, 0.6659, 1.9980001, -0.6659, 0.6659, -0.6659, 0.6659, 0.6659, 0.6659, -0.66590005, -0.6659, 1.998, 1.998, 0.66590005, 0.6659, 1.9980001, 1.998, 1.998, -0.6659, 1.998, 1.998, 1.9980001, -0.6659, 1.998, 1.998, -0.6659, 1.998, 1.998, 0.6659, -0.6659, 0.6659, 0.66590005, -0.6659, -0.6659, 1.998, 1.998, 0.6659, 1.998, -0.66590005, 1.9980001, 1.998, 0.6659, 0.6659, 1.998, 0.6659, 0.66590005, 0.6659, -0.6659, 0.6659, 1.998, 0.6659, 1.9980001, -0.66590005, 1.9980001, 1.998, 1.998, 1.998, 1.9980001, -0.6659, 0.66590005, 0.6659, 0.6659, 1.998, -0.6659, 1.998, 1.998, -0.6659, -0.6659, 1.998, -0.6659, 0.6659, 0.6659, 0.6659, 1.998, -0.6659, -0.6659, -0.6659, 1.9980001, -0.6659, -0.6659, 0.6659, -0.6659, 0.6659, 1.998, 1.998, 0.66590005, 1.998, -0.6659, -0.6659, 0.6659, 0.66590005, -0.6659, -0.66590005, 1.998, 0.6659, 0.6659, -0.6659, 1.998, 1.998, 0.6659, 0.66590005, 1.9980001, -0.6659, 0.6659, 1.998, -0.6659, -0.66590005, -0.6659, 1.998, 1.998, -0.6659, 0.6659, 0.6659, -0.66590005, 0.6659, 1.9980001, 1.998, 0.66590005, -0.6659, 1.998, -0.6659, -0.66590005, 1.9980001, 1.998, 1.9980001, 0.6659, 1.998, -0.66590005, 0.66590005, -0.66590005, -0.66590005, 1.998, -0.66590005, 0.6659, -0.6659, -0.6659, 1.998, -0.6659, 1.9980001, -0.6659, -0.66590005, -0.6659, 1.9980001, 0.6659, 1.998, 0.6659, -0.66590005, 1.998, 1.998, 0.6659, 1.998, -0.6659, -0.66590005, -0.6659, 1.998, 0.6659, 0.6659]}
output: {"dtype": "bit"}
expect: {"dtype": "bit", "shape": [4, 5, 8], "data": [true, false, false, false, true, false, true, false, false, true, false, false, false, false, false, false, false, false, false, false, false, false, true, false, true, false, false, false, false, false, true, false, false, false, false, false, false, true, false, false, false, false, false, false, false, false, false, false, false, true, false, false, true, false, false, false, false, true, true, false, false, true, false, false, false, false, false, false, false, false, true, false, false, true, false, false, true, false, false, false, false, false, false, false, false, false, false, true, false, false, false, false, true, false, true, false, false, false, false, false, true, false, false, false, false, false, false, false, true, false, false, false, false, true, false, false, false, false, true, false, false, false, false, false, false, true, true, false, false, false, false, false, false, false, false, false, false, true, false, false, false, false, false, false, false, false, false, false, true, false, false, true, false, true, false, false, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: equal/int64_extremes
note: "overflow: the ends of the range, and values that no float holds"
op: equal
inputs:
  a: {"dtype": "int64", "shape": [4, 4, 5], "data": [9223372032559808512, 0, -9223372032559808512, 9223372032559808512, -9223372032559808512, 0, 0, -9223372032559808512, 9223372032559808512, 9223372032559808513, 0, 9223372032559808512, 0, 9223372032559808512, 1, 0, -9223372032559808511, -9223372032559808512, 9223372032559808513, 0, -9223372032559808512, 0, -9223372032559808512, 9223372032559808512, 0, 9223372032559808513, 9223372032559808512, 0, -9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, 0, -9223372032559808512, 9223372032559808512, 0, 9223372032559808512, 9223372032559808512, 1, 0, 9223372032559808512, 9223372032559808513, 1, 9223372032559808512, 9223372032559808513, 1, 9223372032559808513, 9223372032559808512, 0, 9223372032559808512, -9223372032559808512, -9223372032559808511, 0, 0, 9223372032559808512, -9223372032559808511, 0, -9223372032559808512, 9223372032559808513, 9223372032559808513, 1, 9223372032559808512, 0, 9223372032559808512, 9223372032559808512, 9223372032559808512, 0, -9223372032559808512, -9223372032559808511, 0, 0, 0, 0, 9223372032559808512, -9223372032559808512, 0, 0, 9223372032559808512, -9223372032559808511, 0]}
  b: {"dtype": "int64", "shape": [4, 4, 5], "data": [9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, 0, -9223372032559808511, -9223372032559808512, 0, -9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808512, 1, 9223372032559808512, 9223372032559808513, 1, 9223372032559808512, -9223372032559808512, -9223372032559808512, 9223372032559808513, -9223372032559808512, 9223372032559808513, 9223372032559808512, -9223372032559808512, 0, 0, 9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, 0, 9223372032559808512, -9223372032559808511, 9223372032559808512, 9223372032559808513, -9223372032559808512, 0, -9223372032559808512, 0, -9223372032559808512, -9223372032559808512, -9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512, 0, 0, -9223372032559808512, -9223372032559808511, 9223372032559808512, 0, -9223372032559808512, -9223372032559808512, 0, 9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808513, 0, 9223372032559808513, 9223372032559808513, -9223372032559808512, 9223372032559808513, 0]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [4, 4, 5], "data": [true, false, false, true, false, false, false, false, false, false, false, false, false, true, false, false, false, false, false, false, true, false, true, true, false, false, false, false, false, false, false, true, false, true, false, false, false, true, false, true, false, false, false, true, false, false, false, true, false, true, false, false, true, false, false, false, false, true, false, false, false, false, true, false, false, true, true, true, false, true, false, false, false, false, false, false, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: equal/int8_both_broadcast
note: "layout: each input is broadcast along an axis of the other"
op: equal
inputs:
  a: {"dtype": "int8", "shape": [4, 1, 7], "scale": 0.03125, "zero_point": -68, "data": [-68, -52, -68, -68, -84, -84, -52, -83, -52, -52, -84, -68, -52, -83, -84, -84, -67, -52, -68, -84, -83, -52, -52, -51, -51, -68, -84, -52]}
  b: {"dtype": "int8", "shape": [5, 1], "scale": 0.0625, "zero_point": -69, "data": [-69, -77, -76, -77, -61]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [4, 5, 7], "data": [true, false, true, true, false, false, false, false, false, false, false, true, true, false, false, false, false, false, false, false, false, false, false, false, false, true, true, false, false, true, false, false, false, false, true, false, false, false, false, true, false, false, false, false, false, true, false, false, false, false, false, false, false, false, false, false, false, false, false, true, false, false, false, false, true, true, false, false, true, false, false, false, false, false, true, false, false, true, true, false, false, false, true, false, false, false, false, false, false, false, false, true, true, false, false, false, true, false, false, false, false, true, false, false, false, false, false, false, false, true, false, false, false, false, false, false, false, true, false, false, false, false, false, false, false, false, false, false, false, false, false, true, false, true, true, false, false, false, false, true]}
tolerance: {} # exact
---
name: equal/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: equal
params: {}
inputs:
  a: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  b: {"dtype": "int8", "shape": [65538], "scale": 0.02, "zero_point": 9, "file": "../tensors/long.bin"}
