version: 1
name: equal/bfloat16_crossed_020
note: "features: length % 16 = 0, the first input broadcast, a column broadcast"
op: equal
inputs:
  a: {"dtype": "bfloat16", "shape": [2, 1], "data": [1.9453125, 1.953125]}
  b: {"dtype": "bfloat16", "shape": [1, 2, 64], "data": [-0.6484375, 0.6484375, -0.65234375, -0.6484375, -0.65234375, -0.65234375, 0.6484375, 0.6484375, -0.6484375, -0.6484375, -0.65234375, -0.6484375, 1.9453125, 0.6484375, 0.6484375, 0.6484375, -0.6484375, 1.9453125, -0.6484375, 1.9453125, -0.6484375, 0.65234375, -0.65234375, -0.6484375, -0.6484375, -0.65234375, 0.65234375, -0.6484375, 0.6484375, -0.6484375, -0.6484375, -0.65234375, 1.9453125, -0.6484375, 1.9453125, -0.6484375, 0.65234375, 1.9453125, 0.6484375, 0.6484375, 1.9453125, 0.65234375, 0.65234375, 0.6484375, 1.9453125, -0.6484375, 0.65234375, 0.65234375, -0.6484375, -0.6484375, 0.65234375, 1.9453125, -0.6484375, 0.6484375, 1.9453125, 1.9453125, 1.9453125, 1.9453125, 0.6484375, 1.9453125, 0.6484375, 1.9453125, 0.6484375, -0.6484375, 0.6484375, -0.6484375, 0.6484375, 0.6484375, 1.9453125, -0.6484375, 1.9453125, 1.953125, 1.9453125, 1.9453125, -0.6484375, 1.9453125, 0.65234375, 0.6484375, 0.6484375, -0.6484375, -0.6484375, 0.6484375, -0.65234375, 1.9453125, -0.65234375, -0.6484375, -0.6484375, -0.6484375, 1.9453125, 1.953125, 0.6484375, 1.953125, -0.6484375, -0.6484375, 1.9453125, 1.9453125, 1.9453125, 1.953125, -0.6484375, 0.65234375, -0.6484375, 1.9453125, 0.6484375, 0.6484375, 1.9453125, 0.6484375, 0.6484375, -0.65234375, 1.9453125, -0.65234375, 0.6484375, -0.6484375, 0.6484375, -0.65234375, 0.6484375, 1.9453125, 1.9453125, 0.6484375, 0.6484375, 0.65234375, -0.6484375, 1.953125, 0.65234375, -0.6484375, 0.6484375, 1.9453125, 1.9453125, 1.953125]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 2, 64], "data": [false, false, false, false, false, false, false, false, false, false, false, false, true, false, false, false, false, true, false, true, false, false, false, false, false, false, false, false, false, false, false, false, true, false, true, false, false, true, false, false, true, false, false, false, true, false, false, false, false, false, false, true, false, false, true, true, true, true, false, true, false, true, false, false, false, false, false, false, false, false, false, true, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, true, false, true, false, false, false, false, false, true, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, true, false, false, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: equal/bfloat16_crossed_030
note: "features: rank < 2, a later input broadcast, one value broadcast"
op: equal
inputs:
  a: {"dtype": "bfloat16", "shape": [19], "data": [-0.828125, 2.46875, -0.82421875, -0.82421875, -0.82421875, -0.82421875, 2.46875, -0.82421875, 0.82421875, 0.828125, 0.82421875, 2.484375, 2.46875, -0.828125, 0.82421875, 0.82421875, -0.82421875, 2.46875, -0.82421875]}
  b: {"dtype": "bfloat16", "shape": [1], "data": [-0.82421875]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [19], "data": [false, false, true, true, true, true, false, true, false, false, false, false, false, false, false, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: equal/bfloat16_crossed_050
note: "features: length % 16 = 0, both inputs broadcast"
op: equal
inputs:
  a: {"dtype": "bfloat16", "shape": [16], "data": [-0.87890625, 0.87890625, -0.87890625, 0.87890625, 0.87890625, 2.640625, 2.640625, 0.87890625, -0.87890625, -0.87890625, 0.8828125, 2.640625, 2.640625, -0.87890625, 2.640625, 0.87890625]}
  b: {"dtype": "bfloat16", "shape": [3, 1], "data": [2.640625, 0.8828125, 0.87890625]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 16], "data": [false, false, false, false, false, true, true, false, false, false, false, true, true, false, true, false, false, false, false, false, false, false, false, false, false, false, true, false, false, false, false, false, false, true, false, true, true, false, false, true, false, false, false, false, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: equal/float16_crossed_029
note: "features: rank < 2, length % 16 = 0, the first input broadcast, one value broadcast"
op: equal
inputs:
  a: {"dtype": "float16", "shape": [1], "data": [2.8066406]}
  b: {"dtype": "float16", "shape": [32], "data": [2.8066406, -0.9355469, 0.9355469, -0.93603516, -0.93603516, 0.9355469, 0.9355469, -0.9355469, 0.9355469, 0.9355469, -0.9355469, -0.9355469, 2.8066406, 2.8085938, 0.9355469, 2.8066406, 0.9355469, 0.93603516, 2.8066406, -0.9355469, -0.9355469, 2.8066406, 0.9355469, -0.9355469, 0.93603516, 2.8066406, -0.9355469, 2.8066406, 0.9355469, -0.9355469, 0.9355469, 2.8066406]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [32], "data": [true, false, false, false, false, false, false, false, false, false, false, false, true, false, false, true, false, false, true, false, false, true, false, false, false, true, false, true, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: equal/float32_crossed_024
note: "features: rank < 2, length even, % 16 > 0, the first input broadcast, one value broadcast"
op: equal
inputs:
  a: {"dtype": "float32", "shape": [], "data": [-0.3804]}
  b: {"dtype": "float32", "shape": [18], "data": [0.3804, -0.38040003, 1.141, 1.141, 1.141, 1.141, 1.141, 1.1410002, 0.3804, 1.141, 0.3804, -0.3804, 1.141, 1.1410002, 0.3804, -0.3804, 1.141, -0.3804]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [18], "data": [false, false, false, false, false, false, false, false, false, false, false, true, false, false, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: equal/float32_crossed_033
note: "features: rank = 4, length < 16"
op: equal
inputs:
  a: {"dtype": "float32", "shape": [3, 1, 2, 6], "data": [-0.2636, 0.2636, 0.2636, 0.2636, 0.26360002, -0.2636, -0.2636, 0.79090005, 0.7909, 0.7909, -0.2636, -0.2636, 0.2636, 0.79090005, -0.2636, 0.26360002, -0.26360002, -0.2636, 0.2636, 0.7909, 0.2636, -0.2636, -0.2636, -0.2636, 0.2636, -0.26360002, 0.7909, -0.2636, 0.79090005, -0.26360002, -0.2636, 0.7909, 0.7909, 0.2636, -0.2636, 0.2636]}
  b: {"dtype": "float32", "shape": [3, 1, 2, 6], "data": [-0.2636, 0.7909, 0.26360002, 0.2636, -0.2636, 0.2636, 0.2636, 0.26360002, -0.2636, 0.2636, 0.7909, -0.2636, -0.2636, -0.2636, 0.7909, 0.2636, -0.2636, 0.2636, -0.2636, -0.2636, -0.2636, 0.7909, -0.2636, 0.26360002, 0.7909, 0.2636, -0.2636, -0.26360002, 0.26360002, -0.2636, 0.79090005, 0.7909, 0.2636, 0.7909, -0.2636, 0.2636]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 1, 2, 6], "data": [true, false, false, true, false, false, false, false, false, false, false, true, false, false, false, false, false, false, false, false, false, false, true, false, false, false, false, false, false, false, false, true, false, false, true, true]}
tolerance: {} # exact
---
version: 1
name: equal/float32_length129
note: "index: more elements than 8 or 16 bits count"
op: equal
inputs:
  a: {"dtype": "float32", "shape": [129], "data": [-0.9416, 2.8250003, 2.825, 2.8250003, -0.9416, 2.825, 2.825, 0.9416001, 2.825, 0.9416, -0.9416001, 2.825, -0.9416, 2.825, 2.825, 0.9416, 2.825, 2.8250003, 0.9416, 2.825, 0.9416, 0.9416, 0.9416, 2.8250003, 0.9416, 0.9416001, 0.9416, 2.825, 0.9416, 0.9416, 0.9416, -0.9416, -0.9416, 0.9416, 0.9416, 2.825, 2.825, 2.8250003, -0.9416, 0.9416001, 0.9416, 0.9416, 2.825, -0.9416, 0.9416, 0.9416001, 2.825, 2.825, -0.9416, 0.9416, 2.825, 0.9416, 2.825, 0.9416, -0.9416001, -0.9416, -0.9416, 0.9416, 0.9416001, 0.9416, 2.825, 2.825, 0.9416, 2.8250003, 2.825, 2.825, 2.825, -0.9416, -0.9416, 2.825, -0.9416, 2.825, 0.9416001, 2.825, 0.9416, 2.825, 2.825, -0.9416, 0.9416, 2.825, -0.9416, -0.9416, -0.9416, -0.9416, 0.9416, 0.9416, -0.9416001, -0.9416, 2.8250003, 0.9416001, 0.9416, 2.825, -0.9416, 0.9416, 2.825, 2.825, -0.9416, -0.9416, -0.9416, 2.825, 0.9416, 0.9416, 0.9416, 0.9416, 0.9416, 0.9416, -0.9416001, 0.9416, 0.9416, 0.9416, 0.9416, 0.9416, -0.9416001, 2.825, 0.9416, 2.8250003, 2.825, 2.825, 2.825, 0.9416, 2.8250003, -0.9416, 2.825, -0.9416, -0.9416, 0.9416, 0.9416, 2.825, 2.825]}
  b: {"dtype": "float32", "shape": [129], "data": [2.825, -0.9416, 2.825, -0.9416001, 0.9416, -0.9416, 2.8250003, 2.825, -0.9416, 0.9416, 2.825, 0.9416, 0.9416, -0.9416, 2.825, 0.9416, -0.9416, 2.8250003, 0.9416, -0.9416, -0.9416, 2.825, -0.9416, -0.9416, 0.9416, -0.9416, -0.9416, 2.825, 0.9416, 2.825, 0.9416001, 0.9416, 0.9416, 0.9416, -0.9416, 2.8250003, 2.825, 0.9416, 0.9416001, 0.9416, -0.9416, -0.9416, 0.9416001, 0.9416, 2.825, 2.825, 0.9416, -0.9416, -0.9416, 2.825, -0.9416, 0.9416, 2.825, -0.9416, 0.9416001, 2.825, 0.9416, 2.825, -0.9416, 2.825, -0.9416, -0.9416, 2.825, 2.825, -0.9416, 0.9416001, -0.9416, 0.9416, 2.825, 0.9416, -0.9416001, -0.9416, 2.825, 0.9416, 2.825, 0.9416, 2.825, -0.9416, 0.9416, 2.825, -0.9416, 2.825, 0.9416001, 2.825, 2.8250003, 2.825, 0.9416, 2.8250003, 2.825, 0.9416001, 2.8250003, 0.9416001, 2.825, 2.825, 2.825, 0.9416, -0.9416, 0.9416001, 2.825, 0.9416, 0.9416, 0.9416, 2.825, 0.9416, -0.9416001, -0.9416, -0.9416, -0.9416, -0.9416, -0.9416, 2.825, -0.9416001, -0.9416, -0.9416, 0.9416, 0.9416, 0.9416001, 0.9416, 2.8250003, -0.9416, 2.8250003, -0.9416, 0.9416, -0.9416, -0.9416, -0.9416, -0.9416, 0.9416001, 2.825]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [129], "data": [false, false, true, false, false, false, false, false, false, true, false, false, false, false, true, true, false, true, true, false, false, false, false, false, true, false, false, true, true, false, false, false, false, true, false, false, true, false, false, false, false, false, false, false, false, false, false, false, true, false, false, true, true, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, true, true, true, true, true, false, false, false, false, false, false, false, false, true, false, false, false, false, true, false, true, false, false, false, true, true, false, true, false, false, false, false, false, false, false, false, false, false, true, false, false, false, false, false, true, true, false, true, true, false, false, false, true]}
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
name: equal/float32_to_bit_crossed_008
note: "features: rank = 4, a later input broadcast, a column broadcast"
op: equal
inputs:
  a: {"dtype": "float32", "shape": [2, 1, 3, 45], "file": "../tensors/aed1422442a39013.npy"}
  b: {"dtype": "float32", "shape": [2, 1, 3, 1], "data": [-0.6818, 0.6818, 0.6818, 0.6818, 0.6818, 2.046]}
output: {"dtype": "bit"}
expect: {"dtype": "bit", "shape": [2, 1, 3, 45], "file": "../tensors/4932cc3a95b8e68b.bin"}
tolerance: {} # exact
---
version: 1
name: equal/float32_to_bit_crossed_025
note: "features: rank < 2, length even, % 16 > 0, the first input broadcast, one value broadcast"
op: equal
inputs:
  a: {"dtype": "float32", "shape": [1], "data": [0.3172]}
  b: {"dtype": "float32", "shape": [22], "data": [0.3172, -0.3172, 0.9517, 0.3172, 0.3172, -0.3172, 0.95170003, -0.3172, 0.9517, -0.3172, 0.3172, -0.3172, 0.3172, -0.3172, -0.3172, 0.3172, 0.9517, -0.3172, -0.31720003, -0.31720003, 0.9517, 0.3172]}
output: {"dtype": "bit"}
expect: {"dtype": "bit", "shape": [22], "data": [true, false, false, true, true, false, false, false, false, false, true, false, true, false, false, true, false, false, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: equal/int16_crossed_022
note: "features: rank < 2, length < 16, a later input broadcast, one value broadcast, a zero point 0, b zero point 0"
op: equal
inputs:
  a: {"dtype": "int16", "shape": [10], "scale": 0.00012207031, "zero_point": 0, "data": [4096, -4096, 4096, 4096, 0, 0, 4096, 1, -4095, 0]}
  b: {"dtype": "int16", "shape": [1], "scale": 0.00048828125, "zero_point": 0, "data": [0]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [10], "data": [false, false, false, false, true, true, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: equal/int16_crossed_045
note: "features: rank > 4, length even, % 16 > 0, the first input broadcast, inner axes broadcast, a zero point 0, b zero point 0"
op: equal
inputs:
  a: {"dtype": "int16", "shape": [2, 1, 2, 1, 42], "scale": 6.1035156e-05, "zero_point": 0, "data": [-8192, 8192, -8192, 1, 8193, -8192, -8192, 1, -8192, -8192, 8192, -8192, -8192, 0, 8192, 8192, 0, 8192, -8192, -8191, 8192, 8192, 8192, 0, -8192, 0, 8192, 0, 8192, 8192, 0, 8192, -8192, -8192, 8192, 8192, 8192, 8192, -8192, -8192, 0, 8193, -8191, 8192, 8192, 0, 0, -8192, 8193, 8193, 0, 8192, -8192, 8192, 0, 8192, 0, 0, -8192, 8192, 8192, 1, 0, 8192, -8191, -8192, -8192, 8192, 0, 8192, 8192, 0, 8192, 8192, 0, 8192, 8192, -8192, -8192, 8192, -8192, -8192, 0, 8192, -8191, 1, -8191, 0, -8192, 8192, -8192, 0, 8192, -8192, 8192, 8193, -8192, -8192, -8192, -8191, 8192, -8192, 8192, -8191, 0, 8192, 8192, 8192, 0, 0, -8192, 0, -8192, -8192, -8192, 8192, 8192, 8193, 0, -8192, -8192, -8191, -8192, 8192, 1, -8192, 8192, -8192, -8192, -8191, -8191, 8193, -8191, -8191, -8192, -8192, 8193, 8192, 0, 0, 8193, 0, -8192, 8192, 8192, -8191, -8192, -8191, -8192, 8192, 8192, -8192, -8192, 8192, -8191, -8192, 0, 8192, 8192, 0, 8192, 8192, 1, 8192, 8192, -8192, 8192, -8192]}
  b: {"dtype": "int16", "shape": [2, 1, 2, 2, 42], "scale": 0.00048828125, "zero_point": 0, "file": "../tensors/1cc18f15bac43a24.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 1, 2, 2, 42], "file": "../tensors/20d443c7ae31c2ff.npy"}
tolerance: {} # exact
---
version: 1
name: equal/int64_extremes
note: "overflow: the ends of the range, and values that no float holds"
op: equal
inputs:
  a: {"dtype": "int64", "shape": [70], "data": [9223372032559808512, 0, -9223372032559808512, 0, 9223372032559808513, -9223372032559808511, 0, 0, -9223372032559808512, 0, -9223372032559808512, 9223372032559808513, -9223372032559808512, 9223372032559808513, -9223372032559808512, 9223372032559808512, 9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808512, 0, -9223372032559808512, 9223372032559808512, -9223372032559808512, 0, 9223372032559808512, 9223372032559808512, 0, 0, 0, -9223372032559808511, 0, -9223372032559808512, -9223372032559808511, 9223372032559808512, 1, 0, -9223372032559808512, 0, 1, 0, 0, 9223372032559808512, -9223372032559808512, 0, 9223372032559808513, -9223372032559808512, 0, -9223372032559808512, 9223372032559808513, -9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808512, 0, 0, 0, 9223372032559808512, 9223372032559808512, -9223372032559808512, 0, -9223372032559808512, -9223372032559808512, 0, 1, -9223372032559808511, 9223372032559808512, -9223372032559808512, -9223372032559808512, 9223372032559808512]}
  b: {"dtype": "int64", "shape": [70], "data": [9223372032559808513, 0, 9223372032559808513, -9223372032559808512, 9223372032559808513, 9223372032559808512, 9223372032559808512, 9223372032559808512, 0, 9223372032559808512, -9223372032559808512, 0, -9223372032559808512, 9223372032559808513, 9223372032559808513, 1, 0, 1, 9223372032559808513, -9223372032559808512, 0, -9223372032559808512, 9223372032559808513, -9223372032559808512, 9223372032559808512, -9223372032559808511, 0, -9223372032559808512, 9223372032559808512, 9223372032559808512, 1, -9223372032559808511, -9223372032559808512, 9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, 9223372032559808512, 0, 0, 9223372032559808513, 9223372032559808512, 9223372032559808512, -9223372032559808511, -9223372032559808512, -9223372032559808512, 1, 0, 1, 9223372032559808513, 9223372032559808512, 9223372032559808513, 9223372032559808513, 0, 0, -9223372032559808512, -9223372032559808512, 1, -9223372032559808512, 1, -9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, 0, 0, 9223372032559808512, 9223372032559808512]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [70], "data": [false, true, false, false, true, false, false, false, false, false, true, false, true, true, false, false, false, false, false, true, true, true, false, true, false, false, false, false, false, false, false, false, true, false, true, false, false, false, false, false, true, false, true, false, false, false, true, false, false, false, false, true, false, false, true, true, false, false, false, true, false, true, false, false, false, false, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: equal/int8_crossed_004
note: "features: rank > 4, length even, % 16 > 0, the first input broadcast, a column broadcast, b zero point 0"
op: equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [2, 1], "scale": 0.015625, "zero_point": -28, "data": [-28, 4]}
  b: {"dtype": "int8", "shape": [1, 1, 1, 2, 26], "scale": 0.0625, "zero_point": 0, "data": [0, 0, 9, -8, 8, 8, 8, -8, 1, 9, 0, -8, -8, 8, 0, 0, 0, -8, 8, 9, 8, -8, 8, -8, 8, 0, 8, -8, 8, 0, 0, 0, -8, -8, 1, 1, 8, -8, 8, -7, 0, -8, -8, 1, 8, 8, 9, 8, 0, 0, -8, 8]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 1, 1, 2, 26], "data": [true, true, false, false, false, false, false, false, false, false, true, false, false, false, true, true, true, false, false, false, false, false, false, false, false, true, true, false, true, false, false, false, false, false, false, false, true, false, true, false, false, false, false, false, true, true, false, true, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: equal/int8_crossed_006
note: "features: rank = 4, length % 16 = 0, a zero point at an end, b zero point at an end"
op: equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [1, 2, 2, 32], "scale": 0.015625, "zero_point": 127, "data": [127, 95, 127, 127, 95, 96, 127, 127, 127, 95, 127, 127, 127, 127, 127, 127, 95, 127, 96, 95, 127, 127, 127, 127, 127, 95, 127, 127, 127, 95, 95, 127, 95, 127, 127, 95, 127, 127, 95, 127, 127, 127, 127, 127, 95, 96, 127, 127, 127, 95, 127, 95, 127, 127, 127, 127, 127, 127, 127, 95, 95, 127, 127, 127, 95, 127, 127, 95, 95, 127, 95, 96, 95, 95, 127, 127, 127, 127, 127, 127, 127, 96, 127, 127, 95, 96, 95, 127, 95, 127, 95, 96, 127, 95, 127, 127, 95, 127, 95, 127, 127, 96, 127, 127, 127, 127, 127, 127, 127, 96, 95, 127, 95, 95, 95, 127, 95, 127, 95, 127, 127, 127, 127, 127, 127, 127, 127, 127]}
  b: {"dtype": "int8", "shape": [1, 2, 2, 32], "scale": 0.03125, "zero_point": -128, "data": [-128, -128, -112, -127, -128, -112, -111, -112, -127, -128, -128, -128, -112, -128, -128, -128, -128, -112, -112, -112, -128, -128, -128, -128, -128, -112, -112, -128, -128, -128, -112, -128, -128, -128, -128, -128, -112, -128, -128, -128, -127, -128, -112, -127, -128, -128, -128, -112, -128, -111, -128, -128, -128, -128, -128, -112, -112, -128, -112, -112, -112, -128, -128, -112, -112, -128, -128, -128, -112, -128, -112, -128, -112, -128, -128, -128, -112, -128, -128, -128, -128, -127, -111, -112, -128, -128, -128, -112, -111, -112, -128, -128, -128, -128, -127, -112, -128, -127, -128, -128, -111, -112, -112, -127, -127, -127, -128, -112, -128, -128, -128, -128, -127, -128, -128, -128, -112, -128, -127, -111, -128, -128, -128, -111, -112, -112, -128, -128]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 2, 2, 32], "data": [true, false, false, false, false, false, false, false, false, false, true, true, false, true, true, true, false, false, false, false, true, true, true, true, true, false, false, true, true, false, false, true, false, true, true, false, false, true, false, true, false, true, false, false, false, false, true, false, true, false, true, false, true, true, true, false, false, true, false, false, false, true, true, false, false, true, true, false, false, true, false, false, false, false, true, true, false, true, true, true, true, false, false, false, false, false, false, false, false, false, false, false, true, false, false, false, false, false, false, true, false, false, false, false, false, false, true, false, true, false, false, true, false, false, false, true, false, true, false, false, true, true, true, false, false, false, true, true]}
tolerance: {} # exact
---
version: 1
name: equal/int8_crossed_026
note: "features: rank < 2, length even, % 16 > 0, a zero point 0, b zero point at an end"
op: equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [22], "scale": 0.015625, "zero_point": 0, "data": [32, -31, -32, -32, 0, -31, -32, 32, -32, 32, -32, 32, -32, 0, 32, 0, 32, 0, 32, 0, 0, 0]}
  b: {"dtype": "int8", "shape": [22], "scale": 0.0625, "zero_point": -128, "data": [-120, -120, -128, -128, -120, -128, -119, -128, -128, -128, -128, -128, -120, -128, -128, -128, -120, -120, -120, -128, -128, -128]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [22], "data": [true, false, false, false, false, false, false, false, false, false, false, false, false, true, false, true, true, false, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: equal/int8_crossed_049
note: "features: length % 16 = 0, both inputs broadcast, b zero point at an end"
op: equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [16], "scale": 0.015625, "zero_point": -42, "data": [-74, -9, -42, -10, -73, -42, -42, -74, -10, -41, -10, -74, -74, -10, -9, -74]}
  b: {"dtype": "int8", "shape": [3, 1], "scale": 0.0625, "zero_point": 127, "data": [119, 127, 119]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 16], "data": [true, false, false, false, false, false, false, true, false, false, false, true, true, false, false, true, false, false, true, false, false, true, true, false, false, false, false, false, false, false, false, false, true, false, false, false, false, false, false, true, false, false, false, true, true, false, false, true]}
tolerance: {} # exact
---
version: 1
name: equal/int8_length257
note: "index: more elements than 8 or 16 bits count"
op: equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [257], "scale": 0.03125, "zero_point": -28, "file": "../tensors/13120fc1fcaa5f06.npy"}
  b: {"dtype": "int8", "shape": [257], "scale": 0.0625, "zero_point": -44, "file": "../tensors/cd6039f6411c58a1.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [257], "file": "../tensors/d7ebc3af6d8b10fa.npy"}
tolerance: {} # exact
---
version: 1
name: equal/int8_tail67
note: "tail: a length around a multiple of the vector width"
op: equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [67], "scale": 0.015625, "zero_point": 24, "data": [56, -7, 56, 57, 56, -8, -8, 56, -8, 24, 24, 57, 56, 57, 24, 56, 57, 57, 24, 25, 24, 24, 25, -7, -8, -8, 57, 56, 56, -8, -8, -7, 56, 57, 56, -8, 25, -8, 24, 56, 57, 24, 24, 24, 24, -8, 24, -8, 56, 25, 24, -8, 57, 56, -8, 24, -7, 56, 24, 24, 24, 24, 56, -8, -8, -8, -8]}
  b: {"dtype": "int8", "shape": [67], "scale": 0.0625, "zero_point": -44, "data": [-36, -44, -52, -43, -44, -51, -51, -52, -43, -43, -36, -36, -52, -44, -36, -51, -35, -52, -36, -43, -44, -52, -51, -35, -44, -36, -44, -44, -52, -43, -43, -36, -51, -52, -36, -44, -44, -44, -52, -44, -43, -36, -44, -36, -36, -36, -51, -52, -36, -44, -36, -44, -35, -52, -44, -52, -36, -36, -44, -36, -52, -35, -52, -44, -35, -52, -52]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [67], "data": [true, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, true, false, false, false, false, false, false, false, false, false, false, false, false, false, true, false, false, false, false, false, false, false, true, false, false, false, false, true, true, false, false, false, false, false, false, false, false, true, true, false, false, false, false, false, false, true, true]}
tolerance: {} # exact
---
version: 1
name: equal/int8_usual
note: "usual: every feature is as most models have it"
op: equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [3, 45], "scale": 0.03125, "zero_point": 22, "data": [22, 38, 7, 6, 22, 22, 6, 6, 7, 38, 22, 22, 23, 6, 22, 38, 6, 6, 6, 38, 23, 22, 39, 38, 38, 22, 7, 23, 22, 23, 22, 38, 22, 39, 22, 38, 23, 22, 38, 22, 22, 22, 38, 6, 38, 22, 38, 6, 38, 22, 38, 23, 6, 6, 22, 39, 7, 39, 22, 6, 38, 22, 38, 38, 38, 22, 6, 22, 22, 6, 38, 38, 38, 6, 6, 7, 6, 39, 6, 38, 6, 22, 7, 38, 6, 23, 22, 6, 23, 38, 39, 38, 7, 22, 38, 38, 22, 7, 7, 38, 39, 6, 6, 7, 22, 39, 22, 6, 23, 6, 22, 22, 6, 22, 38, 23, 22, 39, 38, 6, 38, 22, 6, 7, 6, 38, 23, 7, 6, 22, 38, 22, 6, 38, 6]}
  b: {"dtype": "int8", "shape": [3, 45], "scale": 0.0625, "zero_point": -20, "data": [-12, -19, -28, -20, -28, -12, -11, -28, -20, -12, -11, -20, -28, -28, -20, -19, -20, -12, -20, -19, -27, -28, -20, -27, -12, -12, -28, -12, -20, -20, -28, -19, -20, -12, -19, -20, -28, -28, -11, -20, -27, -12, -12, -20, -19, -28, -20, -28, -28, -28, -19, -12, -28, -28, -20, -12, -12, -28, -20, -12, -12, -20, -12, -12, -12, -20, -20, -12, -28, -28, -28, -28, -20, -12, -11, -20, -12, -20, -12, -27, -12, -12, -20, -19, -11, -20, -20, -27, -28, -12, -20, -27, -20, -19, -12, -20, -20, -27, -28, -20, -11, -28, -27, -12, -28, -28, -28, -28, -27, -20, -12, -20, -28, -19, -28, -28, -12, -20, -20, -28, -27, -12, -12, -20, -28, -19, -28, -20, -20, -28, -28, -12, -28, -20, -28]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 45], "data": [false, false, false, false, false, false, false, true, false, true, false, true, false, true, true, false, false, false, false, false, false, false, false, false, true, false, false, false, true, false, false, false, true, false, false, false, false, false, false, true, false, false, true, false, false, false, false, true, false, false, false, false, true, true, true, false, false, false, true, false, true, true, true, true, true, true, false, false, false, true, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, true, false, false, true, false, false, false, false, true, false, true, false, false, false, false, true, false, false, false, false, false, true, false, false, false, true, true, false, false, false, false, false, false, true, false, false, false, false, true, false, false, false, false, false, false, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: equal/uint8_crossed_002
note: "features: rank < 2, length even, % 16 > 0, a later input broadcast, one value broadcast, a zero point at an end"
op: equal
inputs:
  a: {"dtype": "uint8", "shape": [36], "scale": 0.0078125, "zero_point": 0, "data": [0, 0, 64, 0, 0, 0, 64, 64, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 64, 0, 0, 0, 0, 64, 0, 0, 0, 0, 0, 64, 0, 64, 64, 64, 1, 0]}
  b: {"dtype": "uint8", "shape": [], "scale": 0.0625, "zero_point": 67, "data": [67]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [36], "data": [true, true, false, true, true, true, false, false, false, false, true, true, true, true, true, true, true, true, false, true, true, true, true, false, true, true, true, true, true, false, true, false, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: equal/uint8_crossed_021
note: "features: rank < 2"
op: equal
inputs:
  a: {"dtype": "uint8", "shape": [37], "scale": 0.015625, "zero_point": 60, "data": [60, 28, 92, 28, 28, 93, 61, 92, 28, 60, 60, 61, 28, 28, 60, 61, 92, 28, 28, 29, 28, 28, 92, 92, 60, 28, 28, 29, 60, 92, 93, 60, 60, 60, 92, 60, 60]}
  b: {"dtype": "uint8", "shape": [37], "scale": 0.0625, "zero_point": 156, "data": [148, 156, 156, 149, 148, 156, 148, 164, 157, 164, 164, 148, 164, 149, 156, 164, 149, 148, 156, 156, 164, 156, 148, 148, 148, 148, 165, 148, 157, 148, 148, 148, 164, 148, 164, 148, 156]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [37], "data": [false, false, false, false, true, false, false, true, false, false, false, false, false, false, true, false, false, true, false, false, false, false, false, false, false, true, false, false, false, false, false, false, false, false, true, false, true]}
tolerance: {} # exact
---
name: equal/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: equal
params: {}
inputs:
  a: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  b: {"dtype": "int8", "shape": [65538], "scale": 0.02, "zero_point": 9, "file": "../tensors/long.bin"}
---
name: equal/long_2
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: equal
params: {"arithmetic": "integer"}
inputs:
  a: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  b: {"dtype": "int8", "shape": [65538], "scale": 0.02, "zero_point": 9, "file": "../tensors/long.bin"}
