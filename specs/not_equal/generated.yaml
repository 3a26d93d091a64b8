version: 1
name: not_equal/bfloat16_crossed_027
note: "features: rank < 2, length % 16 = 0, a later input broadcast, one value broadcast"
op: not_equal
inputs:
  a: {"dtype": "bfloat16", "shape": [16], "data": [1.6328125, -0.54296875, 0.54296875, 1.6328125, 0.54296875, 1.6328125, -0.54296875, 1.6328125, 0.54296875, -0.54296875, 0.54296875, -0.54296875, 0.54296875, 0.54296875, 1.6328125, 0.54296875]}
  b: {"dtype": "bfloat16", "shape": [1], "data": [-0.54296875]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [16], "data": [true, false, true, true, true, true, false, true, true, false, true, false, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/float16_crossed_036
note: "features: rank = 4"
op: not_equal
inputs:
  a: {"dtype": "float16", "shape": [2, 1, 2, 35], "data": [1.8417969, 1.8408203, 0.61376953, 0.61376953, 0.61376953, -0.61376953, -0.61376953, -0.61376953, -0.61376953, -0.61376953, -0.61376953, -0.61376953, 1.8408203, 1.8408203, 0.61376953, 0.61376953, 0.61376953, 0.61376953, 1.8408203, 1.8408203, -0.61376953, -0.61376953, -0.61376953, -0.61376953, 1.8408203, 0.61376953, 1.8408203, 0.61376953, 1.8408203, 1.8417969, 0.6142578, -0.61376953, -0.61376953, 0.61376953, -0.6142578, -0.61376953, 1.8408203, 1.8408203, -0.6142578, 1.8408203, 1.8408203, 0.6142578, 0.61376953, 0.61376953, 1.8408203, 0.61376953, 0.6142578, 1.8408203, 0.6142578, -0.61376953, -0.61376953, 0.61376953, 1.8408203, 0.61376953, 0.61376953, -0.6142578, 1.8408203, -0.61376953, -0.6142578, -0.61376953, 1.8417969, 1.8417969, 0.6142578, -0.61376953, 1.8408203, 0.61376953, -0.61376953, 0.6142578, 0.6142578, 0.61376953, 0.61376953, 0.61376953, 1.8408203, 1.8408203, 1.8408203, 0.6142578, -0.61376953, 0.6142578, -0.61376953, 0.6142578, 0.61376953, 0.6142578, 1.8408203, -0.61376953, 0.61376953, 0.6142578, 0.6142578, -0.6142578, -0.61376953, -0.6142578, -0.6142578, 1.8417969, 1.8408203, 1.8417969, 0.6142578, 1.8408203, 1.8408203, 0.61376953, 0.61376953, 0.6142578, 0.61376953, 1.8408203, 0.61376953, 1.8417969, 1.8408203, -0.61376953, 1.8408203, 0.6142578, 1.8417969, -0.61376953, -0.61376953, 0.61376953, -0.61376953, 0.6142578, -0.61376953, -0.61376953, 1.8408203, 0.61376953, 0.6142578, 1.8408203, -0.61376953, 1.8408203, -0.61376953, 1.8408203, -0.61376953, 1.8408203, 0.61376953, 1.8408203, 0.61376953, 0.61376953, 0.61376953, 0.6142578, -0.61376953, -0.61376953, 1.8408203, 1.8417969, 0.61376953, -0.61376953, 1.8408203, 0.61376953]}
  b: {"dtype": "float16", "shape": [2, 1, 2, 35], "data": [1.8408203, 0.61376953, -0.61376953, 1.8417969, 1.8408203, 0.61376953, 0.61376953, 1.8408203, 1.8408203, 0.61376953, 0.61376953, -0.61376953, 1.8408203, 0.61376953, 1.8408203, 0.61376953, 0.61376953, -0.6142578, 0.61376953, 0.61376953, 0.61376953, -0.61376953, 0.61376953, -0.6142578, 1.8408203, -0.61376953, -0.61376953, 0.6142578, 1.8408203, 1.8408203, -0.61376953, 1.8408203, -0.6142578, 0.6142578, 1.8417969, 1.8408203, 1.8417969, 1.8408203, 1.8408203, 1.8408203, 1.8408203, 1.8417969, -0.6142578, -0.61376953, 1.8408203, 1.8408203, 0.6142578, 0.61376953, 0.61376953, -0.6142578, -0.61376953, 0.61376953, 1.8408203, 0.61376953, 1.8408203, -0.61376953, -0.61376953, -0.61376953, 1.8408203, 0.61376953, 0.61376953, 0.6142578, -0.61376953, -0.61376953, -0.61376953, -0.61376953, -0.61376953, 1.8417969, 1.8408203, 0.6142578, -0.61376953, 0.61376953, 1.8408203, 0.61376953, 0.61376953, 1.8408203, 0.61376953, -0.61376953, -0.61376953, 0.6142578, 1.8408203, 1.8408203, -0.61376953, -0.61376953, 1.8408203, 1.8408203, 0.61376953, 1.8417969, -0.6142578, 0.6142578, -0.61376953, 0.61376953, 0.61376953, 0.61376953, 1.8408203, 0.61376953, 0.61376953, 0.6142578, 1.8408203, 0.61376953, -0.61376953, -0.61376953, 0.61376953, 1.8408203, 0.61376953, 0.61376953, 0.61376953, 1.8408203, 0.61376953, 1.8408203, 0.61376953, 1.8408203, -0.61376953, 1.8408203, -0.61376953, -0.61376953, -0.61376953, 1.8408203, 1.8417969, -0.61376953, 1.8408203, 1.8408203, 0.61376953, 1.8408203, 1.8408203, 0.61376953, 1.8408203, 1.8417969, -0.61376953, -0.61376953, -0.61376953, 0.61376953, 1.8417969, 0.61376953, -0.61376953, 1.8408203, 1.8408203, -0.61376953, 0.61376953, 1.8408203]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 1, 2, 35], "data": [true, true, true, true, true, true, true, true, true, true, true, false, false, true, true, false, false, true, true, true, true, false, true, true, false, true, true, true, false, true, true, true, true, true, true, true, true, false, true, false, false, true, true, true, false, true, false, true, true, true, false, false, false, false, true, true, true, false, true, true, true, true, true, false, true, true, false, true, true, true, true, false, false, true, true, true, true, true, false, false, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, false, true, false, false, true, true, true, true, true, false, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true]}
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
name: not_equal/float32_to_bit_crossed_024
note: "features: rank < 2, length even, % 16 > 0, a later input broadcast, one value broadcast"
op: not_equal
inputs:
  a: {"dtype": "float32", "shape": [28], "data": [-0.4305, 1.291, 1.291, 0.4305, 1.291, 0.4305, 0.4305, -0.4305, 0.43050003, 0.43050003, 0.4305, 1.291, 0.4305, -0.43050003, 0.4305, 1.291, 1.291, 1.291, -0.4305, -0.43050003, 1.291, -0.4305, 1.291, 1.291, 0.43050003, -0.4305, -0.43050003, -0.4305]}
  b: {"dtype": "float32", "shape": [], "data": [0.4305]}
output: {"dtype": "bit"}
expect: {"dtype": "bit", "shape": [28], "data": [true, true, true, false, true, false, false, true, true, true, false, true, false, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/float32_usual
note: "usual: every feature is as most models have it"
op: not_equal
inputs:
  a: {"dtype": "float32", "shape": [1, 2, 19], "data": [0.7483, 2.2450001, -0.7483, -0.7483, 2.245, 0.7483, 2.245, -0.7483, 0.7483, -0.7483, -0.7483, -0.7483, -0.7483001, 0.7483001, 2.245, 0.7483, 2.245, 2.245, 2.245, -0.7483001, -0.7483, 0.7483, 0.7483001, 2.245, 0.7483, 2.245, -0.7483, -0.7483, 2.2450001, 2.245, -0.7483001, -0.7483001, 2.245, 0.7483, -0.7483, 0.7483001, 0.7483, -0.7483001]}
  b: {"dtype": "float32", "shape": [1, 2, 19], "data": [-0.7483, 2.245, 0.7483001, 0.7483, 0.7483001, -0.7483, -0.7483, 0.7483, -0.7483001, -0.7483, -0.7483, 0.7483, 0.7483, 2.2450001, 0.7483, 0.7483, -0.7483, 0.7483, 2.2450001, 0.7483, -0.7483, -0.7483, 0.7483, 2.245, 0.7483, -0.7483001, 2.245, 0.7483, 2.245, 2.2450001, 0.7483, 2.245, -0.7483, 0.7483, -0.7483, 2.245, 0.7483, -0.7483]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 2, 19], "data": [true, true, true, true, true, true, true, true, true, false, false, true, true, true, true, false, true, true, true, true, false, true, true, false, false, true, true, true, true, true, true, true, true, false, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/int16_crossed_038
note: "features: rank > 4, length even, % 16 > 0, a zero point 0, b zero point 0"
op: not_equal
inputs:
  a: {"dtype": "int16", "shape": [1, 2, 2, 2, 36], "scale": 6.1035156e-05, "zero_point": 0, "file": "../tensors/bae6ad8285eae13a.npy"}
  b: {"dtype": "int16", "shape": [1, 2, 2, 2, 36], "scale": 0.00048828125, "zero_point": 0, "file": "../tensors/f9ebfc307df90b1c.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 2, 2, 2, 36], "file": "../tensors/b9002163e7e264d4.npy"}
tolerance: {} # exact
---
version: 1
name: not_equal/int32_crossed_009
note: "features: rank > 4, length % 16 = 0, a later input broadcast, a column broadcast"
op: not_equal
inputs:
  a: {"dtype": "int32", "shape": [1, 2, 1, 2, 32], "data": [-77, 0, 0, 77, -77, 77, 0, -77, 1, 77, 1, 77, -76, 0, -77, -77, 77, 77, 0, -77, -76, 0, 77, 1, -77, -77, 0, 0, -77, 77, -77, 0, -77, 0, 1, 0, 77, 77, 0, 0, 77, -77, 78, 0, -76, 77, 0, -77, 0, 0, 77, 77, 77, 1, -77, 77, 0, 77, 77, 0, 77, 1, -77, 77, -77, -77, 77, 0, 77, 0, -77, 0, 0, 0, 0, 77, 1, -77, 77, 0, 0, 0, 77, -77, 1, 0, 77, -77, 0, 1, 77, -77, 77, 77, 1, 77, 0, 77, 0, -77, 0, 77, -77, 0, -77, 0, -77, 0, -77, -77, 77, -77, -77, -77, -76, -77, -77, 77, 1, 0, 77, 77, 0, -77, 0, 0, -76, -77]}
  b: {"dtype": "int32", "shape": [2, 1, 2, 1], "data": [77, -77, 77, 0]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 2, 1, 2, 32], "data": [true, true, true, false, true, false, true, true, true, false, true, false, true, true, true, true, false, false, true, true, true, true, false, true, true, true, true, true, true, false, true, true, false, true, true, true, true, true, true, true, true, false, true, true, true, true, true, false, true, true, true, true, true, true, false, true, true, true, true, true, true, true, false, true, true, true, false, true, false, true, true, true, true, true, true, false, true, true, false, true, true, true, false, true, true, true, false, true, true, true, false, true, false, false, true, false, false, true, false, true, false, true, true, false, true, false, true, false, true, true, true, true, true, true, true, true, true, true, true, false, true, true, false, true, false, false, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/int32_crossed_017
note: "features: length even, % 16 > 0, both inputs broadcast, a column broadcast"
op: not_equal
inputs:
  a: {"dtype": "int32", "shape": [1, 2, 1], "data": [-77, -76]}
  b: {"dtype": "int32", "shape": [20], "data": [78, -77, -77, -77, 77, -77, 77, 77, -77, 0, -77, 0, 77, 78, 77, 78, -77, 77, 1, -77]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 2, 20], "data": [true, false, false, false, true, false, true, true, false, true, false, true, true, true, true, true, false, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/int64_crossed_040
note: "features: rank > 4, both inputs broadcast, inner axes broadcast"
op: not_equal
inputs:
  a: {"dtype": "int64", "shape": [3, 1, 1, 1, 23], "data": [-77, 0, -77, 77, -77, 77, -77, 77, 77, 0, -77, 0, -77, 77, 77, -77, -77, 0, 77, 0, -77, 0, -77, -77, 0, -77, 0, 77, 77, -77, 78, 0, 0, 0, 1, 78, -77, 0, -77, 0, 77, 0, 77, -77, -77, -77, 78, 0, -77, 77, 77, -77, 77, 77, 0, -77, 77, 0, 77, -77, 78, 1, 0, 1, 0, -77, 77, -77, 0]}
  b: {"dtype": "int64", "shape": [3, 2, 1, 2, 1], "data": [-76, 1, -77, -77, -77, 77, 0, -77, 1, -77, 0, 77]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 2, 1, 2, 23], "file": "../tensors/8efae58d82031b89.npy"}
tolerance: {} # exact
---
version: 1
name: not_equal/int64_extremes
note: "overflow: the ends of the range, and values that no float holds"
op: not_equal
inputs:
  a: {"dtype": "int64", "shape": [70], "data": [9223372032559808512, -9223372032559808512, 0, 9223372032559808512, -9223372032559808512, -9223372032559808512, 0, 0, 9223372032559808513, -9223372032559808511, 9223372032559808512, 9223372032559808512, -9223372032559808511, 0, 9223372032559808512, 0, 0, 1, 0, 0, 9223372032559808512, 9223372032559808513, -9223372032559808512, -9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808512, -9223372032559808512, 0, -9223372032559808512, 9223372032559808512, -9223372032559808512, 0, -9223372032559808512, 9223372032559808513, -9223372032559808511, 0, 0, 1, -9223372032559808511, 1, 0, 9223372032559808512, 9223372032559808512, 0, 9223372032559808512, -9223372032559808512, 1, 0, 9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, 1, 9223372032559808512, 9223372032559808512, 0, 1, 9223372032559808513, -9223372032559808511, 0, -9223372032559808512, 0, 9223372032559808513, -9223372032559808512, 0, -9223372032559808512, 9223372032559808513, 0, -9223372032559808511]}
  b: {"dtype": "int64", "shape": [70], "data": [0, -9223372032559808512, 0, 9223372032559808513, 0, -9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, 9223372032559808513, -9223372032559808512, 1, 9223372032559808512, 1, -9223372032559808512, 0, -9223372032559808512, 0, 0, -9223372032559808511, -9223372032559808511, 1, -9223372032559808512, 0, -9223372032559808511, -9223372032559808511, 0, -9223372032559808512, 9223372032559808512, -9223372032559808512, 0, 9223372032559808512, 9223372032559808512, 1, -9223372032559808512, -9223372032559808512, 0, -9223372032559808512, -9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, 0, 9223372032559808512, 0, 0, 9223372032559808512, -9223372032559808512, 1, 9223372032559808513, 9223372032559808512, 9223372032559808512, 9223372032559808513, -9223372032559808512, -9223372032559808512, -9223372032559808511, 0, 9223372032559808512, 0, 1, -9223372032559808512, 9223372032559808512, -9223372032559808512, -9223372032559808512, -9223372032559808512, -9223372032559808512, 0]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [70], "data": [true, false, false, true, true, false, true, true, true, true, true, true, true, true, true, false, true, true, false, true, true, true, false, true, true, true, true, false, true, false, true, true, true, true, true, true, false, true, true, true, true, true, true, false, true, true, true, true, false, false, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/int8_crossed_002
note: "features: rank < 2, length % 16 = 0, the first input broadcast, one value broadcast, a zero point 0, b zero point at an end"
op: not_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [], "scale": 0.015625, "zero_point": 0, "data": [33]}
  b: {"dtype": "int8", "shape": [64], "scale": 0.0625, "zero_point": -128, "data": [-128, -128, -128, -119, -119, -128, -128, -120, -128, -128, -128, -128, -120, -119, -127, -128, -120, -128, -128, -128, -120, -119, -120, -128, -120, -120, -128, -120, -120, -128, -120, -120, -128, -128, -128, -127, -128, -128, -128, -128, -128, -120, -128, -128, -128, -128, -120, -128, -120, -120, -128, -120, -120, -120, -128, -128, -128, -128, -120, -128, -128, -128, -128, -128]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [64], "data": [true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/int8_crossed_004
note: "features: rank > 4, a later input broadcast, inner axes broadcast, a zero point at an end"
op: not_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [1, 1, 2, 2, 19], "scale": 0.015625, "zero_point": -128, "data": [-127, -127, -128, -96, -96, -128, -95, -128, -128, -128, -128, -95, -96, -96, -96, -128, -128, -128, -96, -128, -128, -128, -96, -128, -128, -128, -127, -128, -128, -128, -127, -96, -95, -128, -128, -96, -96, -96, -127, -96, -128, -128, -96, -128, -128, -128, -128, -128, -128, -96, -127, -128, -128, -96, -128, -128, -128, -128, -128, -128, -96, -128, -96, -96, -128, -128, -128, -96, -128, -128, -95, -95, -96, -128, -96, -128]}
  b: {"dtype": "int8", "shape": [2, 19], "scale": 0.0625, "zero_point": 52, "data": [45, 44, 52, 60, 52, 61, 44, 44, 44, 60, 44, 44, 44, 44, 45, 44, 44, 53, 60, 44, 52, 45, 44, 61, 53, 52, 44, 60, 60, 52, 44, 53, 52, 52, 45, 45, 52, 44]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 1, 2, 2, 19], "data": [true, true, false, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, false, true, true, true, true, false, true, true, true, false, true, true, true, false, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/int8_crossed_020
note: "features: length < 16, b zero point at an end"
op: not_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [3, 2, 8], "scale": 0.015625, "zero_point": 38, "data": [6, 6, 6, 6, 6, 6, 38, 38, 38, 6, 71, 38, 6, 38, 6, 38, 38, 6, 7, 38, 38, 71, 70, 71, 38, 38, 70, 70, 70, 6, 38, 38, 6, 6, 70, 38, 39, 7, 38, 38, 39, 38, 38, 38, 6, 7, 6, 70]}
  b: {"dtype": "int8", "shape": [3, 2, 8], "scale": 0.0625, "zero_point": 127, "data": [127, 127, 127, 127, 119, 127, 119, 127, 119, 127, 127, 127, 127, 127, 119, 119, 127, 127, 119, 127, 127, 127, 127, 127, 119, 119, 127, 120, 120, 127, 127, 127, 119, 119, 127, 119, 119, 119, 127, 119, 119, 119, 127, 120, 127, 127, 127, 120]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 2, 8], "data": [true, true, true, true, false, true, true, false, true, true, true, false, true, false, false, true, false, true, true, false, false, true, true, true, true, true, true, true, true, true, false, false, false, false, true, true, true, true, false, true, true, true, false, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/int8_crossed_050
note: "features: length % 16 = 0, both inputs broadcast, a zero point 0"
op: not_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [16], "scale": 0.015625, "zero_point": 0, "data": [0, -32, 32, 33, 33, -32, 33, 32, 1, 0, 33, -31, -32, 32, -32, 0]}
  b: {"dtype": "int8", "shape": [5, 1], "scale": 0.125, "zero_point": -31, "data": [-27, -31, -27, -34, -35]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [5, 16], "data": [true, true, false, true, true, true, true, false, true, true, true, true, true, false, true, true, false, true, true, true, true, true, true, true, true, false, true, true, true, true, true, false, true, true, false, true, true, true, true, false, true, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, true, false, true, true, true, true, true, true, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/int8_crossed_057
note: "features: rank > 4, length % 16 = 0, a later input broadcast, a column broadcast, b zero point 0"
op: not_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [1, 2, 2, 2, 16], "scale": 0.015625, "zero_point": 37, "data": [69, 5, 70, 69, 37, 37, 6, 69, 38, 5, 37, 37, 69, 5, 37, 70, 5, 37, 5, 37, 69, 38, 69, 38, 6, 37, 37, 37, 37, 69, 5, 5, 69, 6, 5, 69, 6, 69, 37, 6, 6, 70, 5, 69, 37, 5, 69, 37, 37, 69, 5, 70, 6, 5, 5, 5, 37, 69, 38, 37, 69, 37, 37, 37, 37, 69, 5, 37, 38, 37, 37, 70, 70, 69, 69, 37, 6, 5, 5, 69, 69, 37, 37, 70, 5, 5, 69, 37, 5, 37, 38, 5, 37, 38, 69, 5, 69, 37, 37, 37, 5, 6, 37, 37, 69, 37, 37, 69, 69, 6, 69, 5, 70, 69, 5, 5, 5, 5, 6, 5, 37, 5, 5, 37, 5, 37, 5, 5]}
  b: {"dtype": "int8", "shape": [1, 2, 2, 2, 1], "scale": 0.0625, "zero_point": 0, "data": [9, 0, 8, 8, 1, 0, 0, 0]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 2, 2, 2, 16], "data": [true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, false, true, true, true, true, true, false, false, false, false, true, true, true, false, true, true, false, true, false, true, true, true, true, true, false, true, true, false, true, true, false, true, true, true, true, true, true, true, false, true, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, false, true, true, true, true, false, true, false, true, true, false, true, true, true, true, false, false, false, true, true, false, false, true, false, false, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, false, true, false, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/int8_length257
note: "index: more elements than 8 or 16 bits count"
op: not_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [257], "scale": 0.015625, "zero_point": -38, "file": "../tensors/b1e4adf7ebfccf7a.npy"}
  b: {"dtype": "int8", "shape": [257], "scale": 0.125, "zero_point": -24, "file": "../tensors/b9942a39a22cb5dd.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [257], "file": "../tensors/dc676ffa33eaeaa5.npy"}
tolerance: {} # exact
---
version: 1
name: not_equal/int8_tail67
note: "tail: a length around a multiple of the vector width"
op: not_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [67], "scale": 0.015625, "zero_point": 30, "data": [63, -2, -2, 62, 30, 30, 30, 63, 30, 31, 62, 62, 63, -2, 63, -2, -2, 62, 62, -2, -2, -2, -2, 30, 62, 31, -1, 62, -2, 62, 62, -2, 30, 62, 63, -2, 30, 30, -2, 30, 30, 30, 62, 30, 30, 30, 63, -1, 62, 62, 62, 62, 31, -2, 63, 62, 31, -1, -1, 63, -2, 30, 30, 62, 62, -2, -2]}
  b: {"dtype": "int8", "shape": [67], "scale": 0.0625, "zero_point": 31, "data": [31, 31, 23, 39, 31, 39, 40, 23, 23, 39, 31, 23, 31, 23, 23, 23, 31, 31, 31, 31, 31, 31, 39, 40, 23, 23, 31, 23, 32, 23, 23, 32, 39, 23, 39, 31, 31, 23, 31, 31, 31, 31, 31, 39, 32, 31, 39, 23, 31, 39, 23, 39, 23, 24, 23, 39, 32, 24, 39, 39, 23, 39, 31, 23, 31, 39, 39]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [67], "data": [true, true, false, false, false, true, true, true, true, true, true, true, true, false, true, false, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, true, true, false, false, false, true, true, true, false, true, true, true, false, true, false, true, true, true, false, true, true, true, true, false, true, false, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/int8_usual
note: "usual: every feature is as most models have it"
op: not_equal
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [3, 45], "scale": 0.015625, "zero_point": 36, "data": [68, 5, 36, 68, 68, 68, 36, 36, 36, 68, 68, 69, 68, 68, 36, 36, 36, 4, 68, 4, 4, 68, 69, 68, 4, 68, 37, 37, 68, 4, 36, 4, 36, 36, 4, 69, 68, 68, 68, 4, 36, 4, 68, 68, 36, 37, 69, 36, 68, 36, 4, 36, 36, 37, 4, 36, 36, 68, 4, 69, 37, 4, 36, 68, 4, 36, 68, 4, 4, 68, 36, 36, 36, 36, 36, 68, 36, 36, 4, 36, 68, 4, 68, 4, 36, 69, 69, 4, 68, 36, 68, 68, 4, 36, 36, 37, 36, 36, 36, 36, 4, 4, 68, 68, 36, 4, 68, 37, 5, 68, 68, 4, 36, 5, 36, 4, 5, 5, 4, 4, 36, 36, 4, 4, 69, 68, 37, 36, 4, 4, 68, 68, 68, 4, 36]}
  b: {"dtype": "int8", "shape": [3, 45], "scale": 0.125, "zero_point": 56, "data": [56, 56, 52, 60, 53, 52, 56, 52, 56, 53, 52, 60, 56, 56, 53, 56, 52, 57, 60, 56, 56, 60, 60, 60, 60, 60, 56, 53, 57, 53, 56, 56, 60, 53, 57, 56, 60, 60, 56, 60, 57, 60, 60, 61, 52, 56, 57, 52, 53, 61, 61, 52, 60, 52, 52, 52, 56, 57, 56, 60, 53, 52, 56, 52, 56, 56, 56, 60, 52, 56, 60, 60, 53, 52, 60, 60, 56, 61, 56, 60, 56, 53, 56, 56, 53, 60, 60, 56, 60, 52, 60, 57, 52, 56, 53, 52, 52, 56, 53, 52, 60, 60, 60, 60, 60, 57, 56, 53, 52, 57, 52, 60, 56, 52, 60, 56, 52, 52, 52, 56, 52, 56, 61, 52, 56, 60, 60, 52, 60, 60, 52, 53, 60, 57, 60]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 45], "data": [true, true, true, false, true, true, false, true, false, true, true, true, true, true, true, false, true, true, false, true, true, false, true, false, true, false, true, true, true, true, false, true, true, true, true, true, false, false, true, true, true, true, false, true, true, true, true, true, true, true, true, true, true, true, false, true, false, true, true, true, true, false, false, true, true, false, true, true, false, true, true, true, true, true, true, false, false, true, true, true, true, true, true, true, true, true, true, true, false, true, false, true, false, false, true, true, true, false, true, true, true, true, false, false, true, true, true, true, true, true, true, true, false, true, true, true, true, true, false, true, true, false, true, false, true, false, true, true, true, true, true, true, false, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/int8_with_float32_crossed_022
note: "features: rank < 2, length < 16, a zero point at an end"
op: not_equal
inputs:
  a: {"dtype": "int8", "shape": [2], "scale": 0.015625, "zero_point": 127, "data": [127, 127]}
  b: {"dtype": "float32", "shape": [2], "data": [-0.25, 0.75]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2], "data": [true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/uint8_crossed_001
note: "features: length % 16 = 0, both inputs broadcast, a column broadcast"
op: not_equal
inputs:
  a: {"dtype": "uint8", "shape": [3, 1], "scale": 0.015625, "zero_point": 186, "data": [154, 186, 218]}
  b: {"dtype": "uint8", "shape": [16], "scale": 0.0625, "zero_point": 106, "data": [114, 114, 114, 114, 106, 106, 106, 115, 99, 106, 99, 106, 114, 106, 106, 99]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 16], "data": [true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, false, false, false, true, true, false, true, false, true, false, false, true, false, false, false, false, true, true, true, true, true, true, true, true, false, true, true, true]}
tolerance: {} # exact
---
version: 1
name: not_equal/uint8_crossed_021
note: "features: rank < 2, a later input broadcast, one value broadcast, a zero point at an end, b zero point at an end"
op: not_equal
inputs:
  a: {"dtype": "uint8", "shape": [33], "scale": 0.015625, "zero_point": 255, "data": [223, 223, 255, 255, 255, 255, 255, 223, 255, 223, 255, 255, 255, 255, 255, 223, 224, 223, 255, 255, 223, 223, 255, 255, 223, 255, 255, 223, 223, 255, 255, 223, 223]}
  b: {"dtype": "uint8", "shape": [1], "scale": 0.0625, "zero_point": 255, "data": [255]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [33], "data": [true, true, false, false, false, false, false, true, false, true, false, false, false, false, false, true, true, true, false, false, true, true, false, false, true, false, false, true, true, false, false, true, true]}
tolerance: {} # exact
---
name: not_equal/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: not_equal
params: {}
inputs:
  a: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  b: {"dtype": "int8", "shape": [65538], "scale": 0.02, "zero_point": 9, "file": "../tensors/long.bin"}
---
name: not_equal/long_2
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: not_equal
params: {"arithmetic": "integer"}
inputs:
  a: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  b: {"dtype": "int8", "shape": [65538], "scale": 0.02, "zero_point": 9, "file": "../tensors/long.bin"}
