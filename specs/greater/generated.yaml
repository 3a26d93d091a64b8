version: 1
name: greater/bfloat16_crossed_012
note: "features: length even, % 16 > 0, both inputs broadcast, a column broadcast"
op: greater
inputs:
  a: {"dtype": "bfloat16", "shape": [2, 1], "data": [0.9296875, 2.78125]}
  b: {"dtype": "bfloat16", "shape": [22], "data": [-0.9296875, -0.93359375, -0.9296875, -0.9296875, -0.9296875, 2.78125, 2.78125, 2.78125, 0.9296875, 0.93359375, -0.9296875, 2.796875, -0.9296875, 0.9296875, 2.796875, -0.9296875, 2.78125, 2.796875, 2.796875, -0.9296875, 2.78125, -0.9296875]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 22], "data": [true, true, true, true, true, false, false, false, false, false, true, false, true, false, false, true, false, false, false, true, false, true, true, true, true, true, true, false, false, false, true, true, true, false, true, true, false, true, false, false, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: greater/bfloat16_crossed_030
note: "features: rank < 2, length % 16 = 0, a later input broadcast, one value broadcast"
op: greater
inputs:
  a: {"dtype": "bfloat16", "shape": [32], "data": [0.375, 0.375, 0.375, 1.125, 0.375, -0.375, 0.375, 0.375, 1.1328125, 0.375, -0.37695312, -0.37695312, 1.125, 0.375, -0.375, 0.375, 0.375, -0.37695312, -0.375, 1.1328125, -0.375, -0.375, -0.375, 1.125, 0.375, 1.1328125, -0.375, -0.375, -0.375, 0.375, -0.375, 1.125]}
  b: {"dtype": "bfloat16", "shape": [1], "data": [0.375]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [32], "data": [false, false, false, true, false, false, false, false, true, false, false, false, true, false, false, false, false, false, false, true, false, false, false, true, false, true, false, false, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: greater/bfloat16_crossed_040
note: "features: rank > 4, length < 16"
op: greater
inputs:
  a: {"dtype": "bfloat16", "shape": [1, 2, 1, 2, 7], "data": [-0.42578125, 1.28125, 0.42578125, 1.28125, 0.42578125, 0.42578125, -0.42578125, 1.28125, -0.42773438, -0.42773438, 0.42773438, 1.28125, 0.42578125, 0.42578125, -0.42773438, -0.42578125, 0.42578125, 1.28125, 0.42578125, 1.28125, 0.42578125, -0.42578125, -0.42578125, -0.42578125, -0.42578125, 0.42578125, 0.42578125, -0.42578125]}
  b: {"dtype": "bfloat16", "shape": [1, 2, 1, 2, 7], "data": [-0.42773438, 1.2890625, -0.42578125, -0.42578125, 0.42773438, 0.42578125, 0.42578125, 0.42578125, 1.28125, 0.42773438, -0.42578125, -0.42578125, 1.28125, -0.42578125, 1.2890625, 1.28125, 1.2890625, 0.42578125, 1.28125, -0.42578125, 1.28125, -0.42578125, -0.42578125, -0.42773438, 0.42578125, 0.42773438, 1.28125, -0.42773438]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 2, 1, 2, 7], "data": [true, false, true, true, false, false, false, true, false, false, true, true, false, true, false, false, false, true, false, true, false, false, false, true, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: greater/float32_crossed_044
note: "features: rank < 2, a later input broadcast, one value broadcast"
op: greater
inputs:
  a: {"dtype": "float32", "shape": [29], "data": [2.344, 0.7813, 2.344, -0.78130007, -0.7813, 2.344, 2.344, -0.7813, -0.7813, 2.344, -0.7813, -0.7813, 2.3440003, 0.7813, 0.7813, -0.7813, -0.7813, -0.78130007, 0.78130007, 0.7813, 2.344, -0.7813, -0.7813, -0.78130007, -0.7813, 2.344, -0.78130007, 0.7813, 2.344]}
  b: {"dtype": "float32", "shape": [1], "data": [0.7813]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [29], "data": [true, false, true, false, false, true, true, false, false, true, false, false, true, false, false, false, false, false, true, false, true, false, false, false, false, true, false, false, true]}
tolerance: {} # exact
---
version: 1
name: greater/float32_length129
note: "index: more elements than 8 or 16 bits count"
op: greater
inputs:
  a: {"dtype": "float32", "shape": [129], "data": [1.641, 1.641, -0.5471, -0.54710007, -0.54710007, -0.54710007, 0.54710007, 1.641, 1.641, 0.5471, -0.54710007, 1.6410002, -0.5471, 0.5471, 0.5471, 0.5471, -0.5471, -0.5471, 0.5471, 1.641, 0.5471, 0.5471, -0.5471, 1.641, 1.641, 0.5471, -0.5471, 0.54710007, -0.5471, -0.5471, 1.641, 1.641, 0.5471, 1.641, -0.5471, 0.5471, 1.641, 0.5471, 1.641, 1.641, 0.5471, -0.54710007, 0.54710007, -0.54710007, -0.5471, -0.5471, -0.5471, -0.5471, 0.54710007, -0.54710007, 1.641, 0.5471, 1.641, -0.5471, 1.641, -0.5471, -0.5471, 0.5471, -0.5471, 0.5471, 0.5471, 1.641, 1.641, 0.54710007, 0.5471, 0.5471, 1.641, 1.641, 0.5471, 0.5471, -0.5471, 1.641, -0.5471, 1.641, 1.641, 0.5471, -0.5471, -0.5471, -0.5471, 0.5471, 0.5471, 1.641, -0.54710007, 1.641, 1.641, 1.641, 1.6410002, 0.5471, 0.5471, -0.5471, 1.641, -0.5471, -0.5471, 0.5471, 0.54710007, -0.5471, 1.641, 1.641, -0.5471, 0.5471, -0.54710007, -0.5471, -0.54710007, -0.5471, 1.641, 1.641, 1.6410002, 1.6410002, -0.5471, 0.5471, 1.641, 0.5471, -0.5471, -0.5471, -0.5471, 1.641, 0.5471, 0.54710007, 0.5471, 1.6410002, 0.5471, -0.5471, 1.641, -0.5471, 1.641, 0.5471, 0.5471, 1.641, 1.6410002]}
  b: {"dtype": "float32", "shape": [129], "data": [0.5471, 0.5471, -0.54710007, 1.641, 0.5471, 0.5471, 0.5471, -0.54710007, -0.5471, -0.5471, 1.641, -0.54710007, 1.6410002, 0.54710007, -0.54710007, 0.5471, -0.5471, 0.5471, 1.641, -0.5471, 1.6410002, -0.5471, 0.5471, 0.54710007, 1.641, 0.5471, 0.5471, -0.5471, -0.5471, 0.5471, -0.5471, 1.6410002, 0.5471, -0.5471, 1.641, -0.54710007, 1.641, 0.5471, -0.54710007, -0.5471, 0.5471, 0.5471, 0.5471, -0.5471, -0.5471, 1.641, -0.5471, 1.641, 0.5471, 0.5471, 0.54710007, 1.641, -0.5471, 1.641, -0.5471, 0.5471, 1.641, -0.5471, 1.641, 1.641, -0.5471, 1.6410002, 0.5471, 0.5471, 0.5471, 1.641, 1.6410002, 1.641, 1.641, -0.5471, -0.5471, -0.54710007, 0.5471, 0.5471, 0.5471, -0.54710007, 1.641, 1.641, 1.641, 0.5471, 0.5471, 1.6410002, 1.641, 0.5471, -0.5471, -0.5471, 1.6410002, -0.5471, -0.5471, -0.54710007, 0.5471, 1.6410002, 1.641, -0.5471, 1.641, -0.5471, 0.54710007, 0.5471, 1.641, 0.5471, 0.54710007, 0.54710007, -0.5471, 1.641, 1.641, 1.6410002, -0.54710007, -0.5471, 1.641, 1.6410002, 1.641, 0.5471, 0.54710007, 1.6410002, -0.5471, 1.641, -0.54710007, -0.5471, -0.5471, 0.5471, 0.5471, 0.5471, 1.641, -0.5471, -0.5471, 0.54710007, -0.5471, -0.5471, 1.641]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [129], "data": [true, true, true, false, false, false, true, true, true, true, false, true, false, false, true, false, false, false, false, true, false, true, false, true, false, false, false, true, false, false, true, false, false, true, false, true, false, false, true, true, false, false, true, false, false, false, false, false, true, false, true, false, true, false, true, false, false, true, false, false, true, false, true, true, false, false, false, false, false, true, false, true, false, true, true, true, false, false, false, false, false, false, false, true, true, true, false, true, true, true, true, false, false, true, false, false, true, true, false, false, false, false, false, false, false, false, true, true, false, false, false, false, false, false, false, false, true, true, true, true, false, false, false, false, true, false, true, true, true]}
tolerance: {} # exact
---
version: 1
name: greater/float32_special
note: "special_value: every pair of NaN, infinities, zeros, subnormals and the largest values"
op: greater
inputs:
  a: {"dtype": "float32", "shape": [162], "data": ["nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0]}
  b: {"dtype": "float32", "shape": [162], "data": ["nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [162], "data": [false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, true, false, false, false, true, false, true, false, true, false, true, false, true, true, false, true, false, false, true, false, false, true, false, true, false, true, true, false, false, false, true, true, true, false, false, false, true, false, true, false, true, false, true, false, true, false, false, false, true, true, false, false, true, false, true, false, false, true, false, true, true, true, true, false, true, false, true, false, false, true, false, false, true, false, true, false, true, false, true, false, true, false, true, true, false, false, true, true, false, false, true, false, false, true, false, true, false, false, true, false, true, false, false, true, false, true, false, false, true, false, true, false, true, false, true, false, true, false, false, false, true, true, false, true, false, false, true, false, false, true, false, false, true, false, true, false, false, true, true, true, false, true, false]}
tolerance: {} # exact
---
version: 1
name: greater/float32_special_part2
note: "special_value: every pair of NaN, infinities, zeros, subnormals and the largest values"
op: greater
inputs:
  a: {"dtype": "float32", "shape": [162], "data": ["nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0]}
  b: {"dtype": "float32", "shape": [162], "data": [3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, 3.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 0.5, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, -0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, 1.1754942e-38, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, -3.0, "nan", "inf", "-inf", -0.0, 0.0, 1.0e-45, -1.0e-45, 1.0, -1.0, 3.4028235e+38, -3.4028235e+38, 1.1754944e-38, -2.0, 3.0, 0.5, -0.5, 1.1754942e-38]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [162], "data": [false, true, false, true, false, false, true, true, true, false, false, true, false, true, true, false, false, false, false, true, false, false, false, true, false, true, false, false, true, true, false, true, true, false, true, false, false, true, false, false, true, false, true, false, false, true, false, true, false, true, false, true, false, true, false, true, false, true, false, true, false, false, true, true, false, true, false, true, true, false, true, false, false, true, false, false, true, false, false, true, false, true, false, true, false, true, false, true, false, false, false, true, false, true, false, false, true, true, false, true, false, false, false, false, true, false, true, false, false, true, false, false, false, true, false, true, false, true, false, true, false, true, true, true, false, false, false, true, false, false, true, true, false, true, false, true, false, false, true, true, true, false, false, false, false, false, false, true, false, true, false, true, false, true, false, true, false, true, false, false, true, false]}
tolerance: {} # exact
---
version: 1
name: greater/float32_to_bit_crossed_025
note: "features: rank < 2, length even, % 16 > 0, the first input broadcast, one value broadcast"
op: greater
inputs:
  a: {"dtype": "float32", "shape": [1], "data": [1.032]}
  b: {"dtype": "float32", "shape": [22], "data": [0.3438, -0.3438, 1.032, 1.032, 1.0320001, -0.3438, 1.032, -0.3438, 0.34380004, 0.3438, -0.3438, -0.3438, 0.3438, -0.3438, 0.3438, 1.032, 0.3438, -0.3438, 0.34380004, 0.3438, 1.032, 0.3438]}
output: {"dtype": "bit"}
expect: {"dtype": "bit", "shape": [22], "data": [true, true, false, false, false, true, false, true, true, true, true, true, true, true, true, false, true, true, true, true, false, true]}
tolerance: {} # exact
---
version: 1
name: greater/int16_crossed_024
note: "features: rank < 2, length < 16, a zero point 0, b zero point 0"
op: greater
inputs:
  a: {"dtype": "int16", "shape": [4], "scale": 0.00012207031, "zero_point": 0, "data": [-4096, -4096, -4096, 4097]}
  b: {"dtype": "int16", "shape": [4], "scale": 0.00048828125, "zero_point": 0, "data": [0, 0, 0, -1024]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [4], "data": [false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: greater/int32_extremes
note: "overflow: the ends of the range, and values that no float holds"
op: greater
inputs:
  a: {"dtype": "int32", "shape": [140], "data": [0, 2147418112, 2147418113, 2147418112, 0, 1, -2147418112, 2147418112, -2147418112, 2147418112, 2147418112, 0, 2147418113, -2147418112, 2147418112, 0, 0, 1, 0, 2147418112, 0, 2147418113, 2147418113, 2147418112, 2147418112, 0, 2147418112, 2147418112, -2147418112, 0, 0, 2147418112, 0, 0, 1, 2147418113, -2147418112, -2147418112, 2147418113, -2147418112, -2147418112, -2147418112, -2147418112, 1, 0, -2147418112, 2147418113, 2147418112, 0, 0, -2147418112, -2147418112, -2147418112, 2147418112, 0, 0, -2147418112, 2147418112, 1, -2147418112, 1, -2147418112, 2147418112, 2147418112, 2147418112, 0, 1, -2147418112, 2147418112, -2147418112, 2147418112, 0, -2147418112, -2147418112, -2147418111, -2147418112, 0, 2147418113, 1, -2147418112, 0, 0, 2147418112, 0, -2147418111, 2147418112, -2147418112, -2147418112, -2147418112, 1, 0, -2147418111, 0, -2147418111, 2147418112, 0, 0, 0, 2147418112, 2147418112, -2147418111, 2147418112, 2147418112, 2147418112, 2147418112, 0, 0, 2147418112, 0, 2147418112, -2147418112, -2147418112, 2147418112, 1, 0, 1, 2147418113, 0, 2147418113, 0, 2147418112, -2147418112, 0, 0, 2147418113, 2147418112, 2147418112, 0, 0, 2147418112, 2147418112, 2147418112, 0, 2147418112, 2147418112, -2147418111, -2147418111, 0, 1, 0]}
  b: {"dtype": "int32", "shape": [140], "data": [2147418112, 1, 2147418112, 2147418112, 2147418112, -2147418112, 2147418112, -2147418111, 0, 0, -2147418112, 2147418112, 0, 0, 0, 0, -2147418112, -2147418112, -2147418112, 2147418112, -2147418112, -2147418112, -2147418112, 2147418112, 1, 2147418112, 2147418112, 1, 2147418112, 0, -2147418112, 2147418112, 1, 2147418112, 2147418112, -2147418112, -2147418112, -2147418112, -2147418112, 2147418113, 0, -2147418111, -2147418112, 2147418113, 0, 0, 0, 2147418112, -2147418112, 2147418112, 0, 2147418112, 0, 0, 2147418113, -2147418112, 0, 2147418112, -2147418112, -2147418112, 0, 2147418112, 1, 2147418112, 2147418112, 0, 2147418112, 0, 2147418112, -2147418112, 0, -2147418112, 0, -2147418112, -2147418112, 0, 2147418112, -2147418112, 2147418112, 0, -2147418112, 1, 0, -2147418112, 2147418112, 0, 0, -2147418112, 0, 2147418112, 0, 2147418112, 0, 2147418113, -2147418112, -2147418111, 2147418112, 0, 0, 1, 0, 0, 2147418112, 1, 0, 2147418113, -2147418112, -2147418111, -2147418112, 2147418112, -2147418112, -2147418112, 2147418113, 2147418112, 0, 2147418112, 1, -2147418112, 0, 2147418112, 2147418112, 0, 2147418112, -2147418112, 2147418112, 2147418112, -2147418112, -2147418112, -2147418112, 1, 2147418113, -2147418112, -2147418112, -2147418112, 0, 2147418112, -2147418112, 2147418112, 2147418112, -2147418112]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [140], "data": [false, true, true, false, false, true, false, true, false, true, true, false, true, false, true, false, true, true, true, false, true, true, true, false, true, false, false, true, false, false, true, false, false, false, false, true, false, false, true, false, false, false, false, false, false, false, true, false, true, false, false, false, false, true, false, true, false, false, true, false, true, false, true, false, false, false, false, false, false, false, true, true, false, false, true, false, false, true, false, false, true, false, true, true, false, true, false, false, false, false, false, false, false, false, true, true, false, false, true, true, false, true, false, true, true, false, true, true, true, false, false, false, false, false, false, false, true, true, true, false, false, false, false, true, true, false, true, true, true, true, false, true, true, true, true, false, true, false, false, true]}
tolerance: {} # exact
---
version: 1
name: greater/int64_extremes
note: "overflow: the ends of the range, and values that no float holds"
op: greater
inputs:
  a: {"dtype": "int64", "shape": [70], "data": [9223372032559808513, 9223372032559808512, 9223372032559808512, -9223372032559808512, 0, 1, -9223372032559808512, 9223372032559808513, 9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, 1, -9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, 0, 9223372032559808512, 9223372032559808512, 9223372032559808512, 1, -9223372032559808512, -9223372032559808512, 0, 0, 0, 9223372032559808513, -9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808511, 0, 0, 9223372032559808512, 9223372032559808512, 0, 1, 1, 9223372032559808512, 0, 9223372032559808512, 0, -9223372032559808512, 0, -9223372032559808512, 9223372032559808512, 0, 9223372032559808512, 0, -9223372032559808512, 0, -9223372032559808512, -9223372032559808512, 1, 0, 1, 0, 9223372032559808513, 1, 9223372032559808512, 9223372032559808512, 9223372032559808512, 0, 9223372032559808512]}
  b: {"dtype": "int64", "shape": [70], "data": [1, 9223372032559808513, 0, -9223372032559808511, 9223372032559808512, 1, -9223372032559808512, 9223372032559808512, 9223372032559808513, 1, 1, -9223372032559808511, 9223372032559808512, -9223372032559808512, 1, 9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808512, 1, -9223372032559808512, 0, 9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808511, -9223372032559808512, 9223372032559808512, -9223372032559808512, 0, -9223372032559808512, 9223372032559808513, 9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512, 1, -9223372032559808512, 9223372032559808512, 9223372032559808513, -9223372032559808512, -9223372032559808511, 9223372032559808512, 9223372032559808512, 9223372032559808512, 9223372032559808513, -9223372032559808512, -9223372032559808512, -9223372032559808512, -9223372032559808512, 1, -9223372032559808512, 1, 0, 9223372032559808512, -9223372032559808512, 9223372032559808512, 0, 0, -9223372032559808512, 9223372032559808512, 9223372032559808512, 9223372032559808513, -9223372032559808512]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [70], "data": [true, false, true, false, false, false, false, true, false, false, true, true, false, false, false, false, false, true, true, true, true, true, false, false, false, true, true, false, true, false, true, false, true, false, true, false, true, false, false, true, false, true, false, true, false, false, true, true, false, false, false, false, true, true, true, false, false, false, false, true, false, true, false, true, true, true, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: greater/int8_crossed_002
note: "features: rank < 2, length % 16 = 0, a later input broadcast, one value broadcast, b zero point at an end"
op: greater
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [32], "scale": 0.015625, "zero_point": 30, "data": [30, -2, -2, 62, 30, -2, 62, 31, -2, 30, -2, -2, -2, -2, -2, 30, 62, -2, -2, 62, -2, 30, -2, -1, 30, 30, 63, 31, -2, 62, 31, 62]}
  b: {"dtype": "int8", "shape": [], "scale": 0.03125, "zero_point": -128, "data": [-128]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [32], "data": [false, false, false, true, false, false, true, true, false, false, false, false, false, false, false, false, true, false, false, true, false, false, false, false, false, false, true, true, false, true, true, true]}
tolerance: {} # exact
---
version: 1
name: greater/int8_crossed_004
note: "features: rank > 4, the first input broadcast, a column broadcast, a zero point 0"
op: greater
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [2, 1, 2, 1], "scale": 0.03125, "zero_point": 0, "data": [16, 1, 0, 16]}
  b: {"dtype": "int8", "shape": [1, 2, 1, 2, 17], "scale": 0.0625, "zero_point": -39, "data": [-47, -39, -39, -31, -38, -31, -31, -47, -47, -39, -47, -46, -47, -31, -38, -47, -38, -39, -39, -38, -47, -39, -47, -46, -31, -31, -39, -47, -31, -47, -39, -47, -39, -39, -38, -31, -31, -39, -39, -31, -38, -39, -47, -31, -39, -31, -38, -39, -39, -39, -31, -39, -31, -39, -31, -39, -30, -39, -46, -39, -39, -38, -39, -47, -47, -39, -31, -39]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 2, 1, 2, 17], "data": [true, true, true, false, true, false, false, true, true, true, true, true, true, false, true, true, true, true, true, false, true, true, true, true, false, false, true, true, false, true, true, true, true, true, false, false, false, false, false, false, false, false, true, false, false, false, false, false, false, false, false, true, false, true, false, true, false, true, true, true, true, true, true, true, true, true, false, true]}
tolerance: {} # exact
---
version: 1
name: greater/int8_crossed_014
note: "features: length < 16, a later input broadcast, inner axes broadcast, a zero point at an end, b zero point at an end"
op: greater
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [5, 3, 2], "scale": 0.0078125, "zero_point": -128, "data": [-128, -128, -128, -128, -128, -63, -128, -128, -64, -127, -64, -128, -128, -128, -128, -64, -128, -127, -128, -64, -128, -128, -64, -64, -128, -64, -128, -128, -128, -64]}
  b: {"dtype": "int8", "shape": [5, 1, 2], "scale": 0.03125, "zero_point": 127, "data": [111, 127, 127, 127, 127, 127, 127, 112, 111, 127]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [5, 3, 2], "data": [true, false, true, false, true, true, false, false, true, true, true, false, false, false, false, true, false, true, false, true, false, true, true, true, true, true, true, false, true, true]}
tolerance: {} # exact
---
version: 1
name: greater/int8_crossed_056
note: "features: rank < 2, length % 16 = 0, b zero point 0"
op: greater
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [48], "scale": 0.015625, "zero_point": -37, "data": [-69, -5, -69, -37, -37, -36, -68, -5, -5, -69, -69, -36, -37, -69, -69, -69, -5, -4, -4, -68, -69, -69, -37, -37, -36, -37, -68, -5, -5, -5, -69, -69, -69, -5, -5, -68, -69, -69, -37, -5, -37, -37, -37, -5, -5, -37, -37, -68]}
  b: {"dtype": "int8", "shape": [48], "scale": 0.0625, "zero_point": 0, "data": [1, 8, -8, 8, 9, -7, -8, 0, 8, -8, 8, 8, 0, 1, 8, 8, -8, 8, 9, 8, 8, 8, -8, -8, 1, -8, 9, 0, 8, 8, 0, 0, -8, 8, 1, -8, -8, 0, 8, 0, -8, 8, 0, 8, 0, 8, -8, -8]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [48], "data": [false, false, false, false, false, true, true, true, false, false, false, false, false, false, false, false, true, true, false, false, false, false, true, true, false, true, false, true, false, false, false, false, false, false, true, true, false, false, false, true, true, false, false, false, true, false, true, true]}
tolerance: {} # exact
---
version: 1
name: greater/int8_length257
note: "index: more elements than 8 or 16 bits count"
op: greater
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [257], "scale": 0.015625, "zero_point": -38, "file": "../tensors/b1e4adf7ebfccf7a.npy"}
  b: {"dtype": "int8", "shape": [257], "scale": 0.125, "zero_point": -24, "file": "../tensors/b9942a39a22cb5dd.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [257], "file": "../tensors/fd3c254fbe801271.npy"}
tolerance: {} # exact
---
version: 1
name: greater/int8_tail67
note: "tail: a length around a multiple of the vector width"
op: greater
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [67], "scale": 0.015625, "zero_point": 30, "data": [31, 63, 30, -2, -1, -2, 62, 62, 62, -2, 30, 62, -2, 63, 30, 62, 62, 62, 30, -2, 62, 31, 30, -2, 30, -2, -2, 30, 31, -2, -2, 30, 62, 62, -2, 63, 31, 62, 30, 62, -2, 30, -2, -2, -1, -2, 62, -2, 30, 62, 30, 30, 62, 30, -2, 63, -1, 30, 62, 30, 30, -2, 63, 30, 62, -2, 63]}
  b: {"dtype": "int8", "shape": [67], "scale": 0.125, "zero_point": -32, "data": [-32, -36, -28, -36, -35, -31, -28, -32, -32, -36, -32, -35, -28, -36, -28, -28, -27, -32, -36, -31, -32, -36, -28, -32, -36, -27, -27, -36, -28, -36, -28, -27, -28, -28, -36, -35, -36, -28, -32, -28, -27, -32, -32, -31, -28, -36, -36, -36, -28, -36, -32, -28, -35, -31, -28, -32, -28, -35, -27, -27, -36, -28, -36, -28, -36, -32, -36]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [67], "data": [true, true, false, false, false, false, false, true, true, false, false, true, false, true, false, false, false, true, true, false, true, true, false, false, true, false, false, true, false, false, false, false, false, false, false, true, true, false, false, false, false, false, false, false, false, false, true, false, false, true, false, false, true, false, false, true, false, true, false, false, true, false, true, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: greater/int8_usual
note: "usual: every feature is as most models have it"
op: greater
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [3, 45], "scale": 0.015625, "zero_point": 58, "data": [27, 58, 90, 90, 91, 58, 90, 59, 26, 58, 90, 26, 26, 58, 90, 90, 26, 90, 59, 90, 26, 26, 90, 26, 26, 90, 90, 90, 91, 90, 58, 58, 26, 90, 90, 90, 59, 91, 90, 58, 26, 58, 90, 26, 58, 26, 26, 58, 90, 58, 58, 26, 90, 59, 90, 90, 58, 59, 58, 90, 26, 26, 58, 90, 26, 26, 90, 26, 27, 58, 90, 26, 58, 58, 59, 26, 58, 91, 58, 90, 90, 26, 58, 26, 58, 58, 58, 58, 90, 58, 58, 27, 26, 90, 58, 58, 26, 90, 58, 58, 59, 26, 26, 26, 59, 58, 58, 90, 26, 26, 90, 59, 26, 26, 90, 59, 26, 26, 26, 26, 91, 59, 26, 26, 90, 26, 27, 58, 27, 90, 58, 27, 90, 59, 91]}
  b: {"dtype": "int8", "shape": [3, 45], "scale": 0.0625, "zero_point": 28, "data": [28, 28, 21, 28, 36, 36, 20, 28, 37, 20, 29, 29, 21, 36, 20, 36, 28, 28, 37, 37, 37, 37, 28, 20, 20, 36, 36, 29, 36, 36, 36, 36, 28, 37, 28, 36, 28, 21, 28, 36, 36, 28, 36, 36, 21, 36, 36, 36, 36, 37, 20, 28, 29, 21, 28, 28, 20, 29, 20, 28, 28, 36, 36, 28, 36, 36, 20, 28, 20, 20, 28, 20, 36, 36, 36, 28, 36, 36, 28, 20, 20, 37, 20, 21, 28, 20, 36, 28, 20, 20, 29, 36, 20, 20, 36, 36, 36, 36, 28, 36, 28, 20, 20, 20, 37, 36, 20, 29, 28, 37, 36, 36, 20, 36, 36, 21, 21, 21, 28, 20, 20, 28, 20, 29, 36, 36, 29, 29, 20, 28, 20, 28, 36, 29, 20]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 45], "data": [false, false, true, true, true, false, true, true, false, true, true, false, false, false, true, false, false, true, false, false, false, false, true, false, false, false, false, true, true, false, false, false, false, false, true, false, true, true, true, false, false, false, false, false, true, false, false, false, false, false, true, false, true, true, true, true, true, false, true, true, false, false, false, true, false, false, true, false, true, true, true, false, false, false, false, false, false, true, false, true, true, false, true, false, false, true, false, false, true, true, false, false, false, true, false, false, false, false, false, false, true, false, false, false, false, false, true, true, false, false, false, false, false, false, false, true, false, false, false, false, true, true, false, false, false, false, false, false, true, true, true, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: greater/int8_with_float32_crossed_013
note: "features: rank = 4, length % 16 = 0, both inputs broadcast, a column broadcast"
op: greater
inputs:
  a: {"dtype": "int8", "shape": [2, 1, 3, 1], "scale": 0.015625, "zero_point": -40, "data": [-8, -72, -40, -8, -8, -8]}
  b: {"dtype": "float32", "shape": [48], "data": [-0.25, 0.25, 0.75, 0.25, 0.25000003, 0.25, -0.25, 0.25, -0.25000003, 0.75, 0.25, -0.25, 0.25, 0.25000003, -0.25, 0.25, 0.25000003, 0.75, -0.25000003, -0.25, -0.25000003, 0.25, 0.75000006, -0.25, -0.25000003, 0.75, 0.25, 0.25, 0.25, 0.75, 0.75, 0.75, 0.75000006, 0.75, -0.25, -0.25, -0.25, -0.25, 0.25000003, 0.25000003, -0.25, 0.25, -0.25, 0.75000006, 0.75, -0.25000003, 0.75, 0.25]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 1, 3, 48], "file": "../tensors/d44d4c6c22394585.npy"}
tolerance: {} # exact
---
version: 1
name: greater/uint8_crossed_023
note: "features: rank < 2, the first input broadcast, one value broadcast, a zero point at an end"
op: greater
inputs:
  a: {"dtype": "uint8", "shape": [1], "scale": 0.0078125, "zero_point": 0, "data": [64]}
  b: {"dtype": "uint8", "shape": [45], "scale": 0.125, "zero_point": 58, "data": [58, 62, 54, 62, 54, 63, 59, 58, 59, 58, 62, 62, 62, 62, 59, 62, 54, 58, 54, 54, 58, 58, 59, 54, 58, 58, 55, 58, 54, 54, 54, 62, 58, 55, 54, 58, 59, 58, 54, 54, 54, 62, 58, 62, 54]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [45], "data": [true, false, true, false, true, false, true, true, true, true, false, false, false, false, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: greater/uint8_crossed_038
note: "features: rank > 4, length % 16 = 0, a zero point at an end"
op: greater
inputs:
  a: {"dtype": "uint8", "shape": [3, 2, 2, 2, 16], "scale": 0.015625, "zero_point": 0, "file": "../tensors/fb59ed2ee34edc42.npy"}
  b: {"dtype": "uint8", "shape": [3, 2, 2, 2, 16], "scale": 0.0625, "zero_point": 152, "file": "../tensors/954f7783f56dde32.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 2, 2, 2, 16], "file": "../tensors/abffb6ff0dd5399c.npy"}
tolerance: {} # exact
---
version: 1
name: greater/uint8_crossed_048
note: "features: length even, % 16 > 0, a later input broadcast, one value broadcast"
op: greater
inputs:
  a: {"dtype": "uint8", "shape": [2, 28], "scale": 0.015625, "zero_point": 102, "data": [70, 102, 102, 103, 70, 70, 134, 70, 70, 70, 134, 102, 134, 134, 102, 70, 70, 70, 134, 70, 71, 71, 70, 102, 70, 70, 102, 134, 70, 134, 102, 71, 70, 134, 102, 70, 134, 103, 134, 70, 102, 70, 134, 134, 70, 134, 135, 134, 135, 70, 134, 134, 134, 134, 102, 71]}
  b: {"dtype": "uint8", "shape": [1, 1], "scale": 0.0625, "zero_point": 91, "data": [83]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 28], "data": [false, true, true, true, false, false, true, false, false, false, true, true, true, true, true, false, false, false, true, false, true, true, false, true, false, false, true, true, false, true, true, true, false, true, true, false, true, true, true, false, true, false, true, true, false, true, true, true, true, false, true, true, true, true, true, true]}
tolerance: {} # exact
---
name: greater/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: greater
params: {}
inputs:
  a: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  b: {"dtype": "int8", "shape": [65538], "scale": 0.02, "zero_point": 9, "file": "../tensors/long.bin"}
---
name: greater/long_2
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: greater
params: {"arithmetic": "integer"}
inputs:
  a: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  b: {"dtype": "int8", "shape": [65538], "scale": 0.02, "zero_point": 9, "file": "../tensors/long.bin"}
