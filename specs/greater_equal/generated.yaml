version: 1
name: greater_equal/bfloat16_crossed_021
note: "features: length % 16 = 0, both inputs broadcast, a column broadcast"
op: greater_equal
inputs:
  a: {"dtype": "bfloat16", "shape": [3, 1], "data": [0.6953125, 2.078125, -0.69140625]}
  b: {"dtype": "bfloat16", "shape": [16], "data": [-0.6953125, 0.69140625, 0.69140625, 0.69140625, 0.69140625, -0.69140625, 2.078125, -0.69140625, 2.078125, 2.09375, 2.09375, -0.69140625, 0.69140625, -0.69140625, -0.69140625, -0.69140625]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 16], "data": [true, true, true, true, true, true, false, true, false, false, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, false, true, true, true, true, true, true, false, false, false, false, true, false, true, false, false, false, true, false, true, true, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/float16_crossed_010
note: "features: rank = 4, length % 16 = 0, both inputs broadcast"
op: greater_equal
inputs:
  a: {"dtype": "float16", "shape": [32], "data": [0.41259766, -0.41259766, 0.41259766, 0.41259766, 0.41259766, 1.2382812, 1.2392578, 1.2382812, -0.4128418, 1.2392578, -0.41259766, -0.41259766, 1.2382812, -0.41259766, 1.2392578, -0.4128418, 1.2382812, 0.41259766, -0.4128418, 0.41259766, -0.41259766, -0.41259766, 0.4128418, 1.2382812, 1.2382812, 0.41259766, 0.41259766, 0.41259766, -0.41259766, 1.2382812, 1.2382812, 1.2382812]}
  b: {"dtype": "float16", "shape": [2, 1, 2, 1], "data": [0.41259766, -0.41259766, 1.2382812, -0.4128418]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 1, 2, 32], "data": [true, false, true, true, true, true, true, true, false, true, false, false, true, false, true, false, true, true, false, true, false, false, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, true, true, true, false, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, false, false, false, false, false, true, true, true, false, true, false, false, true, false, true, false, true, false, false, false, false, false, false, true, true, false, false, false, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/float16_crossed_020
note: "features: length even, % 16 > 0, a later input broadcast, a column broadcast"
op: greater_equal
inputs:
  a: {"dtype": "float16", "shape": [2, 22], "data": [1.8173828, 0.60595703, 0.60595703, -0.60595703, -0.60595703, -0.6064453, 1.8173828, 1.8173828, -0.60595703, 1.8173828, 1.8183594, -0.60595703, -0.6064453, 0.60595703, -0.60595703, -0.6064453, -0.60595703, -0.60595703, 0.60595703, 0.60595703, -0.60595703, 0.6064453, -0.60595703, -0.60595703, 0.60595703, -0.60595703, -0.60595703, 1.8173828, 0.60595703, 0.60595703, 0.6064453, -0.60595703, 1.8173828, -0.60595703, 0.60595703, -0.60595703, 0.60595703, -0.60595703, 1.8173828, 1.8173828, 0.60595703, 0.60595703, -0.60595703, 0.60595703]}
  b: {"dtype": "float16", "shape": [2, 1], "data": [1.8173828, 0.60595703]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 22], "data": [true, false, false, false, false, false, true, true, false, true, true, false, false, false, false, false, false, false, false, false, false, false, false, false, true, false, false, true, true, true, true, false, true, false, true, false, true, false, true, true, true, true, false, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/float16_crossed_041
note: "features: rank > 4, length < 16"
op: greater_equal
inputs:
  a: {"dtype": "float16", "shape": [2, 1, 1, 2, 8], "data": [2.3515625, 2.3515625, 0.7841797, 0.7841797, 2.3515625, -0.7841797, 2.3515625, -0.7841797, 2.3515625, -0.7841797, -0.7841797, 0.7841797, -0.78466797, -0.7841797, 2.3515625, 2.3515625, 0.7841797, -0.7841797, 0.78466797, -0.7841797, 2.3535156, 2.3515625, 2.3515625, 2.3515625, 2.3515625, -0.7841797, -0.7841797, 0.7841797, 2.3535156, 0.78466797, -0.7841797, 2.3515625]}
  b: {"dtype": "float16", "shape": [2, 1, 1, 2, 8], "data": [-0.7841797, 0.7841797, 2.3515625, 0.78466797, -0.7841797, 0.7841797, 0.7841797, 2.3515625, 2.3515625, -0.7841797, 2.3535156, 2.3515625, 0.78466797, 2.3515625, 0.7841797, -0.7841797, 0.7841797, -0.7841797, 0.7841797, 0.78466797, 2.3515625, 2.3515625, -0.7841797, 0.7841797, 0.7841797, 0.7841797, 2.3515625, -0.7841797, 2.3515625, 0.78466797, 2.3515625, -0.78466797]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 1, 1, 2, 8], "data": [true, true, false, false, true, false, true, false, true, true, false, false, false, false, true, true, true, true, true, false, true, true, true, true, true, false, false, true, true, true, false, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/float32_crossed_006
note: "features: rank > 4, length even, % 16 > 0, a later input broadcast, a column broadcast"
op: greater_equal
inputs:
  a: {"dtype": "float32", "shape": [3, 1, 2, 1, 2, 24], "file": "../tensors/f3fe39b4cf2c0dab.npy"}
  b: {"dtype": "float32", "shape": [3, 1, 2, 1, 2, 1], "data": [0.5472, 0.5472001, -0.5472001, -0.5472, -0.5472001, 1.642, 1.642, 0.5472, 1.642, -0.5472, 0.5472001, -0.5472]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 1, 2, 1, 2, 24], "file": "../tensors/4fa0b3b4b11f853b.npy"}
tolerance: {} # exact
---
version: 1
name: greater_equal/float32_crossed_027
note: "features: rank < 2, the first input broadcast, one value broadcast"
op: greater_equal
inputs:
  a: {"dtype": "float32", "shape": [1], "data": [0.65940005]}
  b: {"dtype": "float32", "shape": [17], "data": [1.978, 0.6594, 1.978, 0.6594, -0.65940005, 0.6594, -0.6594, 0.6594, 1.978, -0.65940005, -0.6594, -0.6594, 1.978, 0.6594, -0.6594, 0.6594, 0.6594]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [17], "data": [false, true, false, true, true, true, true, true, false, true, true, true, false, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/float32_length129
note: "index: more elements than 8 or 16 bits count"
op: greater_equal
inputs:
  a: {"dtype": "float32", "shape": [129], "data": [-0.9416, 2.8250003, 2.825, 2.8250003, -0.9416, 2.825, 2.825, 0.9416001, 2.825, 0.9416, -0.9416001, 2.825, -0.9416, 2.825, 2.825, 0.9416, 2.825, 2.8250003, 0.9416, 2.825, 0.9416, 0.9416, 0.9416, 2.8250003, 0.9416, 0.9416001, 0.9416, 2.825, 0.9416, 0.9416, 0.9416, -0.9416, -0.9416, 0.9416, 0.9416, 2.825, 2.825, 2.8250003, -0.9416, 0.9416001, 0.9416, 0.9416, 2.825, -0.9416, 0.9416, 0.9416001, 2.825, 2.825, -0.9416, 0.9416, 2.825, 0.9416, 2.825, 0.9416, -0.9416001, -0.9416, -0.9416, 0.9416, 0.9416001, 0.9416, 2.825, 2.825, 0.9416, 2.8250003, 2.825, 2.825, 2.825, -0.9416, -0.9416, 2.825, -0.9416, 2.825, 0.9416001, 2.825, 0.9416, 2.825, 2.825, -0.9416, 0.9416, 2.825, -0.9416, -0.9416, -0.9416, -0.9416, 0.9416, 0.9416, -0.9416001, -0.9416, 2.8250003, 0.9416001, 0.9416, 2.825, -0.9416, 0.9416, 2.825, 2.825, -0.9416, -0.9416, -0.9416, 2.825, 0.9416, 0.9416, 0.9416, 0.9416, 0.9416, 0.9416, -0.9416001, 0.9416, 0.9416, 0.9416, 0.9416, 0.9416, -0.9416001, 2.825, 0.9416, 2.8250003, 2.825, 2.825, 2.825, 0.9416, 2.8250003, -0.9416, 2.825, -0.9416, -0.9416, 0.9416, 0.9416, 2.825, 2.825]}
  b: {"dtype": "float32", "shape": [129], "data": [2.825, -0.9416, 2.825, -0.9416001, 0.9416, -0.9416, 2.8250003, 2.825, -0.9416, 0.9416, 2.825, 0.9416, 0.9416, -0.9416, 2.825, 0.9416, -0.9416, 2.8250003, 0.9416, -0.9416, -0.9416, 2.825, -0.9416, -0.9416, 0.9416, -0.9416, -0.9416, 2.825, 0.9416, 2.825, 0.9416001, 0.9416, 0.9416, 0.9416, -0.9416, 2.8250003, 2.825, 0.9416, 0.9416001, 0.9416, -0.9416, -0.9416, 0.9416001, 0.9416, 2.825, 2.825, 0.9416, -0.9416, -0.9416, 2.825, -0.9416, 0.9416, 2.825, -0.9416, 0.9416001, 2.825, 0.9416, 2.825, -0.9416, 2.825, -0.9416, -0.9416, 2.825, 2.825, -0.9416, 0.9416001, -0.9416, 0.9416, 2.825, 0.9416, -0.9416001, -0.9416, 2.825, 0.9416, 2.825, 0.9416, 2.825, -0.9416, 0.9416, 2.825, -0.9416, 2.825, 0.9416001, 2.825, 2.8250003, 2.825, 0.9416, 2.8250003, 2.825, 0.9416001, 2.8250003, 0.9416001, 2.825, 2.825, 2.825, 0.9416, -0.9416, 0.9416001, 2.825, 0.9416, 0.9416, 0.9416, 2.825, 0.9416, -0.9416001, -0.9416, -0.9416, -0.9416, -0.9416, -0.9416, 2.825, -0.9416001, -0.9416, -0.9416, 0.9416, 0.9416, 0.9416001, 0.9416, 2.8250003, -0.9416, 2.8250003, -0.9416, 0.9416, -0.9416, -0.9416, -0.9416, -0.9416, 0.9416001, 2.825]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [129], "data": [false, true, true, true, false, true, false, false, true, true, false, true, false, true, true, true, true, true, true, true, true, false, true, true, true, true, true, true, true, false, false, false, false, true, true, false, true, true, false, true, true, true, true, false, false, false, true, true, true, false, true, true, true, true, false, false, false, false, true, false, true, true, false, true, true, true, true, false, false, true, true, true, false, true, false, true, true, true, true, true, true, false, false, false, false, false, false, false, true, true, false, true, false, false, true, true, true, false, false, true, true, true, false, true, true, true, false, true, true, true, false, true, false, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true]}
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
name: greater_equal/float32_to_bit_crossed_025
note: "features: rank < 2, length < 16"
op: greater_equal
inputs:
  a: {"dtype": "float32", "shape": [3], "data": [0.7149001, -0.7149, 0.7149001]}
  b: {"dtype": "float32", "shape": [3], "data": [-0.7149, -0.7149, 0.7149001]}
output: {"dtype": "bit"}
expect: {"dtype": "bit", "shape": [3], "data": [true, true, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/int32_extremes
note: "overflow: the ends of the range, and values that no float holds"
op: greater_equal
inputs:
  a: {"dtype": "int32", "shape": [140], "data": [2147418112, 1, 0, -2147418112, -2147418112, -2147418112, 2147418112, 2147418112, 0, 2147418112, 1, 2147418112, 0, -2147418111, -2147418112, 0, 2147418112, 0, 2147418112, -2147418112, 2147418112, 0, 0, 1, 0, 2147418113, 0, -2147418112, 2147418112, -2147418112, -2147418112, 2147418112, -2147418112, -2147418111, -2147418112, 0, -2147418111, -2147418112, 0, 0, 2147418112, 2147418112, 0, -2147418112, 0, 2147418112, -2147418111, 0, 0, 2147418112, 2147418112, 1, 2147418113, 2147418112, 0, 2147418112, 0, -2147418112, 1, -2147418112, 1, 1, -2147418112, 0, -2147418112, -2147418112, 2147418112, 0, 2147418112, -2147418112, -2147418112, 0, 2147418113, 2147418112, 0, 1, -2147418111, 0, -2147418112, 2147418112, -2147418112, 2147418113, -2147418112, -2147418111, -2147418112, 1, 0, 2147418112, 2147418112, 2147418112, 2147418112, 0, -2147418111, 0, 2147418113, 2147418112, 0, 0, -2147418111, -2147418111, 0, 2147418112, 2147418112, 2147418112, 2147418113, -2147418112, 2147418112, 2147418112, 2147418112, 2147418112, 2147418112, -2147418112, 2147418112, -2147418112, -2147418112, -2147418112, 0, -2147418112, -2147418111, 2147418112, 0, 2147418112, -2147418112, -2147418112, 2147418112, 0, 0, -2147418112, 0, 1, -2147418112, -2147418111, -2147418112, 0, 2147418113, 0, -2147418112, -2147418112, -2147418112, 2147418112]}
  b: {"dtype": "int32", "shape": [140], "data": [0, -2147418112, -2147418112, 2147418112, 2147418112, -2147418112, 2147418112, 2147418112, 0, 1, 2147418112, -2147418112, 1, 2147418113, -2147418112, 0, 0, 0, 2147418113, 1, -2147418112, 0, 2147418112, -2147418112, -2147418112, 2147418112, -2147418111, 2147418112, 2147418113, -2147418112, 2147418112, -2147418111, 1, 2147418112, 2147418113, 0, 2147418112, 0, -2147418112, -2147418112, 2147418112, -2147418112, -2147418111, -2147418112, 0, -2147418112, -2147418112, 0, 2147418112, -2147418112, 2147418113, 1, 0, 2147418112, -2147418112, -2147418112, 0, 1, -2147418112, 2147418112, 2147418113, -2147418112, 0, -2147418111, 0, 2147418112, 0, 0, 0, -2147418112, 2147418112, 2147418112, 2147418112, 1, -2147418112, -2147418112, 2147418113, -2147418112, 2147418112, 2147418112, 1, 2147418112, 0, 2147418112, 0, -2147418112, 0, 2147418113, 2147418113, 2147418112, -2147418112, -2147418111, 0, 2147418112, 2147418112, 2147418112, 2147418113, 0, -2147418112, 2147418112, 2147418112, -2147418112, 0, 0, 2147418112, 2147418112, 2147418112, 1, 0, 0, 0, 2147418113, 2147418112, 2147418112, 0, 2147418113, -2147418112, 2147418112, -2147418112, 2147418112, 2147418112, -2147418112, -2147418112, 0, -2147418112, 2147418112, 0, 0, 2147418112, -2147418112, 0, 2147418113, -2147418112, 2147418112, -2147418112, -2147418112, 2147418112, 0, 0, 2147418112]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [140], "data": [true, true, true, false, false, true, true, true, true, true, false, true, false, false, true, true, true, true, false, false, true, true, false, true, true, true, true, false, false, true, false, true, false, false, false, true, false, false, true, true, true, true, true, true, true, true, true, true, false, true, false, true, true, true, true, true, true, false, true, false, false, true, false, true, false, false, true, true, true, true, false, false, true, true, true, true, false, true, false, true, false, true, false, false, false, true, true, false, false, true, true, true, false, false, true, true, false, true, true, false, false, true, true, true, true, false, true, true, true, true, true, false, true, false, false, false, true, false, true, true, false, true, true, false, true, false, true, false, false, true, false, false, true, false, true, true, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/int64_extremes
note: "overflow: the ends of the range, and values that no float holds"
op: greater_equal
inputs:
  a: {"dtype": "int64", "shape": [70], "data": [9223372032559808513, 9223372032559808512, 9223372032559808512, -9223372032559808512, 0, 1, -9223372032559808512, 9223372032559808513, 9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, 1, -9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, 0, 9223372032559808512, 9223372032559808512, 9223372032559808512, 1, -9223372032559808512, -9223372032559808512, 0, 0, 0, 9223372032559808513, -9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808511, 0, 0, 9223372032559808512, 9223372032559808512, 0, 1, 1, 9223372032559808512, 0, 9223372032559808512, 0, -9223372032559808512, 0, -9223372032559808512, 9223372032559808512, 0, 9223372032559808512, 0, -9223372032559808512, 0, -9223372032559808512, -9223372032559808512, 1, 0, 1, 0, 9223372032559808513, 1, 9223372032559808512, 9223372032559808512, 9223372032559808512, 0, 9223372032559808512]}
  b: {"dtype": "int64", "shape": [70], "data": [1, 9223372032559808513, 0, -9223372032559808511, 9223372032559808512, 1, -9223372032559808512, 9223372032559808512, 9223372032559808513, 1, 1, -9223372032559808511, 9223372032559808512, -9223372032559808512, 1, 9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808512, 1, -9223372032559808512, 0, 9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808511, -9223372032559808512, 9223372032559808512, -9223372032559808512, 0, -9223372032559808512, 9223372032559808513, 9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512, 1, -9223372032559808512, 9223372032559808512, 9223372032559808513, -9223372032559808512, -9223372032559808511, 9223372032559808512, 9223372032559808512, 9223372032559808512, 9223372032559808513, -9223372032559808512, -9223372032559808512, -9223372032559808512, -9223372032559808512, 1, -9223372032559808512, 1, 0, 9223372032559808512, -9223372032559808512, 9223372032559808512, 0, 0, -9223372032559808512, 9223372032559808512, 9223372032559808512, 9223372032559808513, -9223372032559808512]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [70], "data": [true, false, true, false, false, true, true, true, false, false, true, true, false, true, false, true, false, true, true, true, true, true, false, true, false, true, true, false, true, false, true, false, true, false, true, false, true, false, false, true, true, true, true, true, true, false, true, true, false, false, false, false, true, true, true, true, false, true, false, true, false, true, false, true, true, true, true, true, false, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/int8_blocks64
note: "tail: a length that whole vectors fill"
op: greater_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [64], "scale": 0.015625, "zero_point": -41, "data": [-73, -9, -9, -73, -73, -73, -73, -41, -41, -41, -72, -73, -40, -9, -73, -73, -41, -41, -41, -41, -41, -9, -9, -9, -41, -9, -40, -8, -73, -8, -9, -73, -73, -41, -9, -41, -9, -9, -9, -73, -72, -41, -73, -73, -73, -9, -73, -41, -41, -9, -41, -73, -9, -8, -41, -41, -40, -73, -73, -73, -9, -9, -9, -40]}
  b: {"dtype": "int8", "shape": [64], "scale": 0.0625, "zero_point": -32, "data": [-40, -24, -31, -40, -40, -32, -39, -24, -24, -24, -40, -24, -39, -32, -24, -24, -24, -40, -40, -31, -40, -24, -39, -32, -23, -24, -40, -32, -40, -32, -31, -32, -31, -40, -40, -23, -24, -32, -23, -24, -32, -32, -32, -40, -24, -40, -32, -32, -32, -32, -40, -40, -40, -32, -31, -31, -31, -32, -23, -32, -24, -24, -32, -40]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [64], "data": [true, true, true, true, true, false, false, false, false, false, true, false, true, true, false, false, false, true, true, false, true, true, true, true, false, true, true, true, true, true, true, false, false, true, true, false, true, true, false, false, false, true, false, true, false, true, false, true, true, true, true, true, true, true, false, false, false, false, false, false, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/int8_crossed_003
note: "features: rank = 4, length even, % 16 > 0, the first input broadcast, a zero point at an end, b zero point at an end"
op: greater_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [20], "scale": 0.0078125, "zero_point": -128, "data": [-64, -127, -128, -128, -64, -127, -63, -64, -128, -64, -128, -128, -127, -64, -128, -127, -128, -128, -128, -128]}
  b: {"dtype": "int8", "shape": [3, 2, 2, 20], "scale": 0.03125, "zero_point": -128, "data": [-112, -112, -128, -128, -128, -111, -128, -127, -127, -112, -128, -128, -112, -128, -128, -112, -112, -128, -127, -128, -128, -128, -128, -112, -111, -112, -128, -128, -128, -112, -128, -128, -128, -128, -127, -128, -112, -128, -128, -128, -128, -112, -128, -112, -128, -128, -111, -112, -128, -128, -128, -127, -128, -128, -127, -128, -127, -128, -128, -128, -128, -112, -112, -128, -128, -128, -128, -128, -128, -128, -128, -112, -128, -112, -128, -128, -128, -128, -128, -127, -112, -112, -128, -128, -112, -111, -112, -128, -128, -127, -112, -112, -112, -128, -128, -128, -128, -128, -112, -128, -127, -128, -128, -128, -112, -128, -128, -128, -128, -128, -128, -112, -128, -128, -128, -128, -111, -112, -112, -128, -111, -127, -127, -112, -128, -127, -128, -127, -128, -127, -112, -112, -127, -112, -112, -127, -112, -111, -128, -128, -128, -128, -128, -128, -127, -128, -112, -128, -128, -112, -128, -128, -112, -127, -112, -128, -128, -111, -112, -128, -128, -128, -128, -112, -128, -128, -128, -128, -128, -128, -128, -128, -128, -128, -128, -127, -128, -112, -128, -128, -128, -128, -128, -128, -128, -112, -128, -112, -128, -128, -128, -128, -128, -128, -128, -112, -128, -128, -128, -128, -112, -112, -112, -112, -128, -128, -112, -128, -128, -128, -128, -128, -112, -128, -128, -128, -112, -128, -112, -128, -111, -112, -128, -127, -127, -128, -128, -128, -128, -127, -112, -128, -128, -112, -128, -128, -128, -111, -112, -128]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 2, 2, 20], "data": [true, false, true, true, true, false, true, true, false, true, true, true, false, true, true, false, false, true, false, true, true, true, true, false, false, false, true, true, true, true, true, true, true, true, false, true, false, true, true, true, true, false, true, false, true, true, false, true, true, true, true, false, true, true, false, true, false, true, true, true, true, false, false, true, true, true, true, true, true, true, true, false, true, true, true, true, true, true, true, false, true, false, true, true, true, false, true, true, true, true, false, false, false, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, true, false, false, false, true, false, false, false, false, true, false, true, true, true, true, false, false, false, true, false, false, false, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, false, true, true, false, false, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, false, true, false, true, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, false, true, true, true, true, true, false, false, false, true, true, true, true, true, true, true, true, false, true, true, true, false, true, false, true, false, false, true, false, true, true, true, true, true, true, false, true, true, true, true, true, true, false, false, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/int8_crossed_015
note: "features: a zero point at an end, b zero point 0"
op: greater_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [3, 45], "scale": 0.015625, "zero_point": 127, "data": [127, 127, 95, 127, 95, 127, 127, 127, 127, 127, 95, 95, 127, 127, 127, 127, 95, 127, 95, 127, 96, 95, 95, 95, 127, 127, 127, 127, 95, 95, 95, 127, 96, 95, 127, 127, 127, 127, 127, 127, 95, 127, 95, 127, 127, 96, 127, 127, 127, 127, 127, 127, 95, 127, 127, 95, 127, 127, 127, 95, 127, 127, 127, 127, 127, 95, 96, 127, 127, 127, 95, 96, 127, 95, 127, 127, 96, 127, 95, 96, 127, 127, 96, 127, 127, 95, 127, 127, 127, 127, 127, 127, 127, 127, 95, 95, 127, 127, 96, 127, 127, 95, 127, 127, 95, 96, 95, 95, 127, 127, 127, 95, 96, 127, 95, 95, 127, 95, 95, 127, 95, 127, 127, 127, 95, 127, 95, 127, 127, 127, 127, 127, 127, 127, 127]}
  b: {"dtype": "int8", "shape": [3, 45], "scale": 0.0625, "zero_point": 0, "data": [0, -8, -8, 8, -8, 8, 0, 8, 8, -8, 0, -8, 0, 9, 0, 8, -7, 0, 8, 0, -8, 8, 8, -8, 0, 0, 1, 0, 9, 0, 0, 1, -8, 8, -7, 0, 8, 0, -8, -8, 0, 9, -8, 8, 0, 1, -8, 8, 8, 0, 0, 8, 9, 8, 9, 8, 8, 0, -8, -8, 8, 8, 0, -8, 1, -8, 0, -8, 9, 8, 8, 8, -8, -7, -8, 0, 0, -8, -7, 0, 1, -7, 8, 9, -7, 1, -8, 8, -8, -8, 8, 0, 8, 8, 8, -8, 8, -8, 0, 8, 0, -7, 0, 8, -8, 0, 8, 0, -8, -8, -8, -8, 0, -8, 0, 0, 0, 0, -8, -8, -8, 0, 0, 0, 0, -8, 0, 8, 0, 9, 8, 0, -8, -7, -7]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 45], "data": [true, true, true, false, true, false, true, false, false, true, false, true, true, false, true, false, false, true, false, true, true, false, false, true, true, true, false, true, false, false, false, false, true, false, true, true, false, true, true, true, false, false, true, false, true, false, true, false, false, true, true, false, false, false, false, false, false, true, true, true, false, false, true, true, false, true, false, true, false, false, false, false, true, false, true, true, false, true, false, false, false, true, false, false, true, false, true, false, true, true, false, true, false, false, false, true, false, true, false, false, true, false, true, false, true, false, false, false, true, true, true, true, false, true, false, false, true, false, true, true, true, true, true, true, false, true, false, false, true, false, false, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/int8_crossed_024
note: "features: rank < 2, b zero point at an end"
op: greater_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [31], "scale": 0.015625, "zero_point": 37, "data": [6, 5, 69, 69, 38, 37, 69, 69, 69, 5, 37, 37, 5, 69, 37, 5, 69, 37, 5, 5, 37, 37, 37, 69, 38, 37, 69, 37, 69, 5, 37]}
  b: {"dtype": "int8", "shape": [31], "scale": 0.0625, "zero_point": 127, "data": [127, 127, 127, 127, 119, 127, 127, 119, 119, 127, 119, 119, 127, 127, 127, 120, 127, 119, 127, 119, 127, 119, 127, 127, 127, 119, 127, 127, 127, 127, 119]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [31], "data": [false, false, true, true, true, true, true, true, true, false, true, true, false, true, true, false, true, true, false, true, true, true, true, true, true, true, true, true, true, false, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/int8_crossed_039
note: "features: rank > 4, length < 16, a later input broadcast, one value broadcast, a zero point 0, b zero point at an end"
op: greater_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [3, 2, 2, 3, 13], "scale": 0.03125, "zero_point": 0, "file": "../tensors/0228cc5a9fa1df29.npy"}
  b: {"dtype": "int8", "shape": [1, 1, 1, 1, 1], "scale": 0.0625, "zero_point": 127, "data": [127]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 2, 2, 3, 13], "file": "../tensors/9990059009dda830.npy"}
tolerance: {} # exact
---
version: 1
name: greater_equal/int8_crossed_049
note: "features: length < 16, both inputs broadcast, a column broadcast, a zero point at an end, b zero point at an end"
op: greater_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [5, 3, 1], "scale": 0.015625, "zero_point": 127, "data": [127, 95, 127, 95, 127, 127, 127, 127, 127, 127, 127, 95, 127, 95, 127]}
  b: {"dtype": "int8", "shape": [1, 1, 7], "scale": 0.03125, "zero_point": 127, "data": [127, 127, 111, 127, 111, 127, 111]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [5, 3, 7], "data": [true, true, true, true, true, true, true, false, false, true, false, true, false, true, true, true, true, true, true, true, true, false, false, true, false, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, false, true, false, true, false, true, true, true, true, true, true, true, true, false, false, true, false, true, false, true, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/int8_length257
note: "index: more elements than 8 or 16 bits count"
op: greater_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [257], "scale": 0.015625, "zero_point": -38, "file": "../tensors/b1e4adf7ebfccf7a.npy"}
  b: {"dtype": "int8", "shape": [257], "scale": 0.125, "zero_point": -24, "file": "../tensors/b9942a39a22cb5dd.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [257], "file": "../tensors/fc4499a740f2e3d0.npy"}
tolerance: {} # exact
---
version: 1
name: greater_equal/int8_usual
note: "usual: every feature is as most models have it"
op: greater_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [3, 45], "scale": 0.03125, "zero_point": 22, "data": [22, 38, 7, 6, 22, 22, 6, 6, 7, 38, 22, 22, 23, 6, 22, 38, 6, 6, 6, 38, 23, 22, 39, 38, 38, 22, 7, 23, 22, 23, 22, 38, 22, 39, 22, 38, 23, 22, 38, 22, 22, 22, 38, 6, 38, 22, 38, 6, 38, 22, 38, 23, 6, 6, 22, 39, 7, 39, 22, 6, 38, 22, 38, 38, 38, 22, 6, 22, 22, 6, 38, 38, 38, 6, 6, 7, 6, 39, 6, 38, 6, 22, 7, 38, 6, 23, 22, 6, 23, 38, 39, 38, 7, 22, 38, 38, 22, 7, 7, 38, 39, 6, 6, 7, 22, 39, 22, 6, 23, 6, 22, 22, 6, 22, 38, 23, 22, 39, 38, 6, 38, 22, 6, 7, 6, 38, 23, 7, 6, 22, 38, 22, 6, 38, 6]}
  b: {"dtype": "int8", "shape": [3, 45], "scale": 0.0625, "zero_point": -20, "data": [-12, -19, -28, -20, -28, -12, -11, -28, -20, -12, -11, -20, -28, -28, -20, -19, -20, -12, -20, -19, -27, -28, -20, -27, -12, -12, -28, -12, -20, -20, -28, -19, -20, -12, -19, -20, -28, -28, -11, -20, -27, -12, -12, -20, -19, -28, -20, -28, -28, -28, -19, -12, -28, -28, -20, -12, -12, -28, -20, -12, -12, -20, -12, -12, -12, -20, -20, -12, -28, -28, -28, -28, -20, -12, -11, -20, -12, -20, -12, -27, -12, -12, -20, -19, -11, -20, -20, -27, -28, -12, -20, -27, -20, -19, -12, -20, -20, -27, -28, -20, -11, -28, -27, -12, -28, -28, -28, -28, -27, -20, -12, -20, -28, -19, -28, -28, -12, -20, -20, -28, -27, -12, -12, -20, -28, -19, -28, -20, -20, -28, -28, -12, -28, -20, -28]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 45], "data": [false, true, true, false, true, false, false, true, false, true, false, true, true, true, true, true, false, false, false, true, true, true, true, true, true, false, true, false, true, true, true, true, true, true, false, true, true, true, false, true, true, false, true, false, true, true, true, true, true, true, true, false, true, true, true, true, false, true, true, false, true, true, true, true, true, true, false, false, true, true, true, true, true, false, false, false, false, true, false, true, false, false, false, true, false, true, true, false, true, true, true, true, false, false, true, true, true, false, true, true, false, true, false, false, true, true, true, true, true, false, false, true, true, false, true, true, false, true, true, true, true, false, false, false, true, true, true, false, false, true, true, false, true, true, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/uint8_crossed_015
note: "features: length even, % 16 > 0, a zero point at an end"
op: greater_equal
inputs:
  a: {"dtype": "uint8", "shape": [5, 3, 20], "scale": 0.015625, "zero_point": 0, "file": "../tensors/ad535872f73817dd.npy"}
  b: {"dtype": "uint8", "shape": [5, 3, 20], "scale": 0.125, "zero_point": 58, "file": "../tensors/5af5954a44e5f700.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [5, 3, 20], "file": "../tensors/325462ee38fcdb22.npy"}
tolerance: {} # exact
---
version: 1
name: greater_equal/uint8_crossed_023
note: "features: length < 16, a later input broadcast, one value broadcast, a zero point at an end, b zero point at an end"
op: greater_equal
inputs:
  a: {"dtype": "uint8", "shape": [3, 13], "scale": 0.0078125, "zero_point": 0, "data": [0, 0, 0, 64, 0, 0, 0, 64, 64, 0, 64, 0, 0, 1, 0, 0, 0, 0, 64, 64, 64, 0, 0, 1, 0, 1, 64, 64, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0]}
  b: {"dtype": "uint8", "shape": [1, 1], "scale": 0.03125, "zero_point": 255, "data": [239]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 13], "data": [true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: greater_equal/uint8_crossed_026
note: "features: rank < 2, length even, % 16 > 0, the first input broadcast, one value broadcast, a zero point at an end"
op: greater_equal
inputs:
  a: {"dtype": "uint8", "shape": [1], "scale": 0.015625, "zero_point": 255, "data": [255]}
  b: {"dtype": "uint8", "shape": [44], "scale": 0.125, "zero_point": 155, "data": [155, 159, 156, 151, 155, 159, 155, 151, 152, 160, 155, 159, 159, 159, 159, 151, 159, 159, 159, 151, 159, 159, 155, 159, 151, 155, 151, 159, 155, 156, 151, 152, 155, 151, 151, 151, 159, 155, 151, 159, 159, 156, 160, 155]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [44], "data": [true, false, false, true, true, false, true, true, true, false, true, false, false, false, false, true, false, false, false, true, false, false, true, false, true, true, true, false, true, false, true, true, true, true, true, true, false, true, true, false, false, false, false, true]}
tolerance: {} # exact
---
name: greater_equal/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: greater_equal
params: {}
inputs:
  a: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  b: {"dtype": "int8", "shape": [65538], "scale": 0.02, "zero_point": 9, "file": "../tensors/long.bin"}
---
name: greater_equal/long_2
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: greater_equal
params: {"arithmetic": "integer"}
inputs:
  a: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  b: {"dtype": "int8", "shape": [65538], "scale": 0.02, "zero_point": 9, "file": "../tensors/long.bin"}
