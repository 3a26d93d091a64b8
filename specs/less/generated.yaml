version: 1
name: less/bfloat16_crossed_045
note: "features: rank > 4, length % 16 = 0, a later input broadcast, inner axes broadcast"
op: less
inputs:
  a: {"dtype": "bfloat16", "shape": [2, 1, 2, 2, 32], "data": [2.765625, 0.921875, 0.921875, 0.921875, 0.921875, -0.921875, 2.765625, 2.765625, 0.921875, -0.921875, 2.765625, -0.921875, 2.765625, 0.92578125, 0.92578125, 2.765625, -0.921875, -0.92578125, 0.921875, -0.921875, 2.765625, -0.921875, 2.78125, 2.765625, 2.765625, 2.765625, -0.921875, 2.765625, 2.765625, -0.921875, 2.765625, -0.92578125, 2.78125, 2.765625, -0.921875, -0.92578125, -0.921875, 0.921875, -0.921875, -0.92578125, 0.921875, -0.921875, -0.92578125, 2.765625, 0.921875, 0.921875, -0.921875, 2.765625, 0.921875, 0.921875, 0.92578125, 2.78125, 2.765625, 2.78125, -0.921875, 0.921875, -0.92578125, 2.78125, 0.921875, 2.78125, -0.921875, 2.765625, 0.921875, 2.765625, 2.78125, -0.921875, 0.921875, -0.921875, -0.92578125, -0.921875, 2.765625, 0.921875, -0.92578125, 0.921875, 2.78125, 2.765625, 2.78125, 2.765625, 0.921875, -0.921875, 2.765625, 0.921875, 2.765625, -0.921875, -0.921875, 0.921875, -0.921875, 0.921875, 2.765625, -0.921875, 0.921875, -0.921875, -0.92578125, -0.92578125, 2.765625, 2.78125, 2.765625, 2.765625, 0.921875, 0.921875, 2.78125, 0.92578125, -0.92578125, 2.78125, 0.921875, 0.921875, 0.921875, 2.765625, -0.921875, 0.921875, 2.765625, 2.78125, 2.765625, -0.921875, -0.921875, -0.921875, 0.921875, -0.921875, -0.921875, -0.921875, 0.921875, 0.921875, 0.92578125, 0.921875, 2.765625, 2.78125, 0.921875, 2.78125, 2.765625, 0.921875, 2.78125, 2.765625, 2.765625, 0.921875, 2.765625, 0.92578125, 0.921875, 2.765625, 0.921875, 2.765625, 2.765625, -0.92578125, 0.921875, -0.921875, -0.921875, 2.765625, 2.765625, 0.92578125, 2.765625, 0.921875, 2.765625, 2.765625, -0.921875, 0.921875, -0.921875, 2.765625, -0.921875, -0.921875, 0.921875, 2.765625, 2.78125, 2.78125, 0.921875, -0.921875, 2.765625, 2.765625, 2.765625, 2.78125, -0.921875, 0.921875, 2.765625, 2.78125, -0.92578125, 0.921875, -0.921875, 0.92578125, 0.92578125, 0.921875, 0.921875, -0.921875, 2.765625, 0.92578125, 2.78125, 0.92578125, 0.921875, -0.921875, 2.765625, -0.921875, -0.921875, 2.765625, -0.921875, 2.765625, 2.765625, 2.78125, 2.765625, -0.921875, 0.921875, -0.921875, 2.765625, 2.765625, -0.92578125, -0.921875, -0.921875, 2.765625, 0.921875, 2.765625, 2.765625, 2.765625, 0.921875, 0.921875, 2.765625, 2.765625, 2.765625, 2.765625, 0.921875, 0.921875, -0.921875, 0.921875, 2.765625, 2.78125, 2.765625, 2.78125, -0.92578125, -0.921875, -0.921875, 0.921875, -0.921875, 0.921875, -0.921875, 0.921875, 2.765625, 2.765625, 2.765625, 2.78125, 2.78125, -0.921875, -0.921875, -0.921875, 0.92578125, 0.92578125, -0.921875, -0.921875, -0.921875, 2.765625, -0.921875, -0.92578125, -0.921875, 0.921875, 0.921875, 0.921875, -0.921875, 2.78125, 2.765625, 2.765625, -0.921875, -0.921875]}
  b: {"dtype": "bfloat16", "shape": [2, 1, 2, 1, 32], "data": [0.921875, 0.921875, 2.765625, -0.92578125, 0.921875, 2.765625, -0.921875, 2.765625, 0.921875, 2.765625, -0.921875, 0.92578125, -0.921875, -0.921875, -0.92578125, 2.765625, 2.765625, -0.921875, -0.921875, 2.765625, -0.92578125, -0.921875, -0.921875, 2.765625, -0.921875, 2.78125, 2.765625, 0.921875, 0.92578125, -0.921875, 2.765625, 2.765625, 0.921875, -0.921875, 0.921875, 2.765625, 2.765625, -0.921875, 0.921875, -0.921875, -0.921875, 0.921875, -0.921875, 0.921875, 0.92578125, 0.921875, 2.765625, -0.921875, -0.92578125, 0.921875, 0.921875, -0.921875, -0.921875, 0.921875, 2.765625, -0.921875, -0.921875, 2.765625, 2.765625, 0.921875, -0.92578125, 0.92578125, 2.765625, 0.921875, -0.921875, 2.765625, 2.765625, 0.92578125, 2.765625, 2.765625, 2.765625, 2.765625, 2.78125, 0.921875, 2.765625, -0.92578125, 0.921875, -0.921875, 2.765625, 2.765625, 0.92578125, 2.765625, -0.921875, 2.765625, 0.921875, 2.765625, 2.765625, 2.765625, 2.765625, -0.921875, -0.921875, -0.921875, -0.921875, 0.921875, 2.765625, 0.921875, 2.765625, 2.765625, -0.921875, -0.921875, 2.765625, -0.92578125, -0.921875, -0.921875, 2.765625, 2.765625, -0.92578125, 2.765625, 2.78125, -0.921875, -0.921875, -0.921875, -0.921875, -0.921875, -0.921875, 2.765625, 0.921875, 2.765625, -0.921875, 0.921875, 0.921875, -0.921875, 0.921875, -0.92578125, 2.765625, -0.921875, 0.921875, 0.921875]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 1, 2, 2, 32], "data": [false, false, true, false, false, true, false, false, false, true, false, true, false, false, false, false, true, true, false, true, false, false, false, false, false, true, true, false, false, false, false, true, false, false, true, false, true, true, false, true, false, true, true, false, false, false, false, false, true, false, false, false, false, false, false, true, true, false, true, false, true, false, true, false, false, false, false, true, true, false, false, false, true, false, false, false, false, false, true, false, false, false, false, false, false, false, true, false, false, true, true, true, false, true, false, false, false, false, false, true, false, false, true, false, false, false, false, false, true, false, false, false, false, true, true, false, false, true, true, false, false, true, true, false, false, false, true, false, false, true, false, false, false, true, false, true, true, false, true, false, false, true, true, true, true, false, false, true, false, true, false, false, true, false, false, false, false, true, true, false, false, false, true, true, false, false, false, false, true, false, false, false, true, false, true, true, false, true, false, true, false, true, false, true, true, false, false, false, false, false, true, false, false, false, false, false, true, false, false, false, true, true, false, false, true, false, false, false, false, false, false, false, false, false, false, false, true, false, false, false, false, false, true, true, true, true, false, false, true, false, false, false, false, false, false, true, true, false, false, false, false, false, false, false, true, true, false, false, false, false, true, false, false, false, true, true]}
tolerance: {} # exact
---
version: 1
name: less/bfloat16_special
note: "special_value: every pair of NaN, infinities, zeros, subnormals and the largest values"
op: less
inputs:
  a: {"dtype": "bfloat16", "shape": [324], "file": "../tensors/3bd8443d81ddd228.bin"}
  b: {"dtype": "bfloat16", "shape": [324], "file": "../tensors/465c7781e932391c.bin"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [324], "file": "../tensors/e8a5d416ecfeead2.npy"}
tolerance: {} # exact
---
version: 1
name: less/float16_crossed_042
note: "features: rank > 4, length < 16"
op: less
inputs:
  a: {"dtype": "float16", "shape": [2, 1, 2, 2, 2, 8], "data": [0.96728516, 0.96728516, 0.96777344, 0.32250977, 0.96728516, -0.32250977, 0.32250977, -0.32250977, 0.32250977, 0.3227539, 0.96777344, 0.32250977, 0.96728516, -0.32250977, 0.32250977, 0.96728516, -0.32250977, 0.3227539, -0.32250977, 0.32250977, 0.32250977, 0.96728516, 0.32250977, -0.3227539, 0.96777344, -0.32250977, 0.32250977, -0.32250977, 0.96728516, -0.32250977, 0.3227539, 0.32250977, -0.3227539, -0.32250977, 0.96777344, -0.32250977, -0.32250977, 0.96728516, 0.32250977, -0.32250977, -0.32250977, 0.32250977, -0.32250977, 0.32250977, -0.32250977, 0.96728516, 0.32250977, 0.32250977, -0.32250977, 0.32250977, 0.96777344, 0.32250977, 0.32250977, 0.96728516, -0.32250977, 0.32250977, 0.96728516, 0.96728516, 0.96728516, -0.32250977, 0.96728516, 0.32250977, 0.32250977, -0.32250977, 0.32250977, 0.96728516, 0.96777344, -0.32250977, 0.96728516, -0.32250977, -0.32250977, -0.32250977, 0.3227539, 0.96728516, 0.32250977, 0.32250977, 0.32250977, -0.32250977, 0.96728516, 0.96728516, 0.96728516, -0.32250977, 0.32250977, 0.96728516, 0.96728516, 0.96728516, 0.96728516, -0.32250977, 0.32250977, 0.96728516, 0.32250977, 0.32250977, 0.32250977, 0.96777344, 0.32250977, 0.32250977, 0.96728516, 0.3227539, 0.96728516, -0.3227539, -0.32250977, 0.32250977, 0.32250977, 0.96728516, 0.32250977, 0.96728516, -0.3227539, -0.32250977, 0.96728516, -0.3227539, 0.96728516, 0.32250977, 0.96777344, 0.96728516, -0.32250977, 0.96728516, -0.32250977, 0.32250977, 0.96777344, -0.32250977, 0.32250977, -0.3227539, 0.96728516, -0.32250977, 0.32250977, 0.96728516, 0.32250977, 0.32250977]}
  b: {"dtype": "float16", "shape": [2, 1, 2, 2, 2, 8], "data": [-0.3227539, 0.32250977, 0.32250977, -0.32250977, 0.32250977, 0.32250977, 0.32250977, -0.32250977, 0.96728516, -0.32250977, 0.96728516, -0.3227539, 0.96777344, 0.96728516, 0.96728516, 0.96728516, 0.32250977, 0.96728516, 0.96777344, 0.96728516, 0.96728516, -0.32250977, 0.32250977, 0.32250977, 0.32250977, -0.32250977, 0.32250977, 0.96728516, 0.96728516, -0.3227539, 0.96728516, 0.96728516, -0.32250977, 0.32250977, -0.32250977, -0.32250977, 0.32250977, 0.32250977, 0.96728516, 0.32250977, 0.3227539, 0.96728516, 0.96777344, -0.32250977, 0.32250977, -0.32250977, 0.96728516, -0.32250977, 0.96728516, -0.32250977, 0.32250977, 0.32250977, 0.32250977, -0.32250977, 0.96728516, 0.32250977, 0.32250977, 0.32250977, 0.32250977, 0.96777344, 0.32250977, 0.96777344, -0.3227539, 0.96728516, 0.96728516, 0.96728516, 0.32250977, -0.32250977, 0.32250977, -0.32250977, -0.32250977, 0.96728516, 0.96777344, 0.96728516, 0.96728516, -0.32250977, 0.32250977, 0.96728516, -0.32250977, 0.32250977, -0.32250977, 0.96728516, 0.96777344, 0.96728516, 0.3227539, 0.32250977, 0.96728516, 0.96777344, -0.32250977, 0.32250977, 0.96728516, 0.32250977, 0.32250977, 0.96728516, -0.32250977, 0.96728516, -0.32250977, 0.96777344, 0.96728516, -0.3227539, 0.96728516, 0.32250977, 0.96777344, 0.32250977, 0.96728516, -0.32250977, -0.32250977, 0.32250977, 0.96728516, 0.3227539, 0.3227539, 0.32250977, -0.3227539, 0.32250977, 0.96728516, 0.96728516, -0.32250977, -0.32250977, -0.32250977, 0.32250977, 0.32250977, 0.96728516, 0.96777344, 0.96728516, -0.32250977, 0.32250977, 0.32250977, 0.96777344]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 1, 2, 2, 2, 8], "data": [false, false, false, false, false, true, false, false, true, false, false, false, true, true, true, false, true, true, true, true, true, false, false, true, false, false, false, true, false, false, true, true, true, true, false, false, true, false, true, true, true, true, true, false, true, false, true, false, true, false, false, false, false, false, true, false, false, false, false, true, false, true, false, true, true, false, false, false, false, false, false, true, true, false, true, false, false, true, false, false, false, true, true, false, false, false, false, true, false, false, true, false, false, false, false, true, false, true, false, false, true, false, true, false, true, false, true, true, false, true, false, false, false, false, true, false, false, false, false, true, false, true, true, true, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: less/float32_length257
note: "index: more elements than 8 or 16 bits count"
op: less
inputs:
  a: {"dtype": "float32", "shape": [257], "file": "../tensors/5220ba2a64360aad.npy"}
  b: {"dtype": "float32", "shape": [257], "file": "../tensors/250de408640091f9.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [257], "file": "../tensors/42bf0f610ead6c77.npy"}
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
name: less/float32_to_bit_crossed_022
note: "features: rank < 2, length < 16, a later input broadcast, one value broadcast"
op: less
inputs:
  a: {"dtype": "float32", "shape": [6], "data": [-0.5272, 1.5820001, 1.582, 1.5820001, 0.5272, 1.582]}
  b: {"dtype": "float32", "shape": [1], "data": [1.5820001]}
output: {"dtype": "bit"}
expect: {"dtype": "bit", "shape": [6], "data": [true, false, true, false, true, true]}
tolerance: {} # exact
---
version: 1
name: less/float32_usual
note: "usual: every feature is as most models have it"
op: less
inputs:
  a: {"dtype": "float32", "shape": [1, 2, 19], "data": [0.7483, 2.2450001, -0.7483, -0.7483, 2.245, 0.7483, 2.245, -0.7483, 0.7483, -0.7483, -0.7483, -0.7483, -0.7483001, 0.7483001, 2.245, 0.7483, 2.245, 2.245, 2.245, -0.7483001, -0.7483, 0.7483, 0.7483001, 2.245, 0.7483, 2.245, -0.7483, -0.7483, 2.2450001, 2.245, -0.7483001, -0.7483001, 2.245, 0.7483, -0.7483, 0.7483001, 0.7483, -0.7483001]}
  b: {"dtype": "float32", "shape": [1, 2, 19], "data": [-0.7483, 2.245, 0.7483001, 0.7483, 0.7483001, -0.7483, -0.7483, 0.7483, -0.7483001, -0.7483, -0.7483, 0.7483, 0.7483, 2.2450001, 0.7483, 0.7483, -0.7483, 0.7483, 2.2450001, 0.7483, -0.7483, -0.7483, 0.7483, 2.245, 0.7483, -0.7483001, 2.245, 0.7483, 2.245, 2.2450001, 0.7483, 2.245, -0.7483, 0.7483, -0.7483, 2.245, 0.7483, -0.7483]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 2, 19], "data": [false, false, true, true, false, false, false, true, false, false, false, true, true, true, false, false, false, false, true, true, false, false, false, false, false, false, true, true, false, true, true, true, false, false, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: less/int16_crossed_007
note: "features: length < 16, a later input broadcast, inner axes broadcast, a zero point 0, b zero point 0"
op: less
inputs:
  a: {"dtype": "int16", "shape": [5, 5, 2], "scale": 0.00012207031, "zero_point": 0, "data": [4097, 4096, 0, -4096, 1, 4097, 4096, -4096, -4096, 4096, 4096, 0, 0, -4096, 4097, 0, 4096, 0, -4095, -4096, -4096, 0, 0, -4096, 0, 4096, -4096, 4096, 4096, -4096, 1, 4096, 4096, 0, 0, -4096, 0, -4096, -4095, 0, 1, 0, -4095, -4096, 4096, -4096, 0, -4096, 4096, -4095]}
  b: {"dtype": "int16", "shape": [5, 1, 2], "scale": 0.00024414062, "zero_point": 0, "data": [0, -2048, 0, -2048, -2048, -2047, 1, 2048, -2048, 2048]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [5, 5, 2], "data": [false, false, false, false, false, false, false, false, true, false, false, false, false, false, false, false, false, false, true, false, false, false, false, true, false, false, false, false, false, true, true, false, false, true, true, true, true, true, true, true, false, true, false, true, false, true, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: less/int16_crossed_021
note: "features: rank < 2, the first input broadcast, one value broadcast, a zero point 0, b zero point 0"
op: less
inputs:
  a: {"dtype": "int16", "shape": [1], "scale": 0.00012207031, "zero_point": 0, "data": [-4096]}
  b: {"dtype": "int16", "shape": [31], "scale": 0.00024414062, "zero_point": 0, "data": [2049, 0, -2048, -2048, -2048, -2047, 0, 1, 0, 0, 2048, 0, -2048, -2048, 2048, -2048, -2048, 2049, 0, 2048, 2048, 1, 2048, 2048, -2048, 2048, 2049, 2049, 1, 2048, 0]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [31], "data": [true, true, false, false, false, true, true, true, true, true, true, true, false, false, true, false, false, true, true, true, true, true, true, true, false, true, true, true, true, true, true]}
tolerance: {} # exact
---
version: 1
name: less/int16_crossed_038
note: "features: rank > 4, length % 16 = 0, the first input broadcast, a zero point 0, b zero point 0"
op: less
inputs:
  a: {"dtype": "int16", "shape": [16], "scale": 0.00012207031, "zero_point": 0, "data": [-4096, -4096, -4096, 1, 0, -4096, 0, 4096, 0, -4096, -4095, -4096, 0, 1, 0, 1]}
  b: {"dtype": "int16", "shape": [2, 1, 1, 2, 16], "scale": 0.00024414062, "zero_point": 0, "data": [-2048, 0, 0, -2048, 0, 0, 2048, 2049, 2048, -2047, 0, 0, 0, 1, 0, 2049, 1, -2048, 0, 2048, -2048, -2048, 2048, -2048, 0, 2049, -2048, -2048, 0, 1, 1, 2048, 0, 2048, 2049, -2048, 2048, 0, 0, 2048, 2048, 2048, 0, 2048, -2048, 0, 0, 0, 0, -2047, 0, 2048, 2048, -2048, 1, 0, 2048, 2048, 0, -2048, 0, 2048, 0, 2048]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 1, 1, 2, 16], "data": [false, true, true, false, false, true, true, true, true, true, true, true, false, true, false, true, true, false, true, true, false, false, true, false, false, true, false, false, false, true, true, true, true, true, true, false, true, true, false, false, true, true, true, true, false, false, false, false, true, true, true, true, true, false, true, false, true, true, true, false, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: less/int32_extremes
note: "overflow: the ends of the range, and values that no float holds"
op: less
inputs:
  a: {"dtype": "int32", "shape": [140], "data": [2147418112, -2147418112, 0, 2147418112, 2147418112, -2147418111, -2147418112, 0, -2147418112, 0, -2147418112, -2147418112, -2147418111, 2147418112, 2147418112, 2147418113, 2147418113, -2147418112, 0, -2147418112, -2147418112, 2147418112, 2147418112, 2147418113, 1, 2147418112, -2147418112, 2147418112, 0, 2147418112, 0, 0, -2147418112, 2147418112, -2147418112, 2147418113, 2147418112, -2147418112, 2147418113, -2147418112, 2147418112, 2147418112, -2147418112, 1, -2147418111, -2147418112, -2147418112, 1, 2147418113, 0, 0, -2147418111, -2147418112, -2147418111, 0, 0, -2147418112, 0, -2147418112, 0, 2147418112, 0, -2147418112, 0, 2147418112, -2147418112, 0, 2147418112, -2147418112, -2147418112, 2147418113, -2147418112, 0, 2147418112, -2147418112, -2147418112, -2147418111, -2147418112, -2147418112, 0, 0, 2147418112, 2147418112, 1, 0, -2147418112, 2147418112, 0, 0, 2147418113, 1, 2147418112, 2147418112, 1, 2147418113, 2147418112, 2147418113, 2147418112, 0, 2147418112, -2147418112, 2147418112, 2147418112, 2147418112, 2147418112, -2147418112, 0, 0, -2147418112, -2147418112, 2147418112, -2147418112, 2147418112, 1, 2147418112, 0, 2147418113, 2147418112, 2147418112, 2147418112, -2147418112, 0, 2147418112, 0, 0, -2147418112, -2147418112, 2147418112, -2147418112, -2147418112, 2147418113, 2147418113, 2147418112, 0, 0, 2147418112, -2147418112, 2147418112, 2147418112, -2147418112]}
  b: {"dtype": "int32", "shape": [140], "data": [1, 1, -2147418112, 2147418112, -2147418112, -2147418112, 2147418112, 2147418112, 2147418112, -2147418112, 2147418112, 2147418113, 2147418112, -2147418112, -2147418112, -2147418112, 2147418112, -2147418112, 0, 2147418113, -2147418112, 1, 1, -2147418112, 2147418112, -2147418112, 2147418112, -2147418112, 0, -2147418112, 2147418113, 2147418113, 2147418112, 2147418112, -2147418112, -2147418112, 0, 0, 1, 2147418112, 2147418112, 2147418113, 0, -2147418111, 0, -2147418112, 0, 2147418112, -2147418112, -2147418111, 0, 0, -2147418112, 0, 2147418112, -2147418111, 2147418112, 0, -2147418112, -2147418111, 0, 0, 2147418112, -2147418111, 0, 2147418112, 2147418113, -2147418112, 0, 2147418112, -2147418112, -2147418112, 2147418112, 2147418112, 1, 2147418113, -2147418112, 2147418112, 2147418112, -2147418111, 0, 0, 0, 2147418112, -2147418112, -2147418112, 2147418112, 2147418113, 2147418113, -2147418111, 2147418113, 2147418113, 2147418112, 2147418112, 1, 2147418112, 2147418113, -2147418112, -2147418111, -2147418112, 2147418112, 2147418112, 2147418112, 2147418113, 0, 2147418112, 1, -2147418112, 0, 2147418112, -2147418112, 2147418112, 2147418112, 0, 2147418112, 2147418112, -2147418112, -2147418112, -2147418112, 2147418113, 1, -2147418112, 2147418112, -2147418112, 2147418112, 0, 0, 2147418113, 0, 2147418112, 1, 2147418113, 2147418113, 2147418112, -2147418112, -2147418112, 0, 0, 2147418112, 2147418113]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [140], "data": [false, true, false, false, false, false, true, true, true, false, true, true, true, false, false, false, false, false, false, true, false, false, false, false, true, false, true, false, false, false, true, true, true, false, false, false, false, true, false, true, false, true, true, false, true, false, true, true, false, false, false, true, false, true, true, false, true, false, false, false, false, false, true, false, false, true, true, false, true, true, false, false, true, false, true, true, false, true, true, false, false, false, false, true, false, false, false, true, true, false, true, true, false, true, false, false, false, false, false, false, true, false, false, true, false, true, true, false, true, true, false, true, false, false, false, true, false, false, false, true, true, false, false, false, true, true, true, true, true, true, false, false, true, true, false, false, true, false, false, true]}
tolerance: {} # exact
---
version: 1
name: less/int64_extremes
note: "overflow: the ends of the range, and values that no float holds"
op: less
inputs:
  a: {"dtype": "int64", "shape": [70], "data": [0, 9223372032559808512, -9223372032559808512, -9223372032559808512, 0, 9223372032559808512, 0, 0, 0, 0, -9223372032559808511, 1, 0, -9223372032559808512, -9223372032559808512, -9223372032559808511, 9223372032559808513, 9223372032559808512, -9223372032559808512, 9223372032559808513, 9223372032559808512, 0, 0, 9223372032559808512, 0, 0, 9223372032559808512, 9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, 0, 0, 1, 9223372032559808512, 9223372032559808512, 0, 1, 9223372032559808513, 1, 9223372032559808512, -9223372032559808512, 0, 0, 0, 9223372032559808512, 9223372032559808512, 9223372032559808512, -9223372032559808512, 0, 9223372032559808513, 9223372032559808512, -9223372032559808512, 9223372032559808512, 0, 9223372032559808512, 9223372032559808512, 0, -9223372032559808511, 9223372032559808512, 9223372032559808512, -9223372032559808512, 0, 9223372032559808512, -9223372032559808511, 0, 9223372032559808512, 0, 0, -9223372032559808512]}
  b: {"dtype": "int64", "shape": [70], "data": [1, -9223372032559808512, 9223372032559808512, 9223372032559808513, 9223372032559808512, 0, -9223372032559808512, 9223372032559808513, -9223372032559808512, -9223372032559808512, 1, -9223372032559808512, 0, -9223372032559808512, -9223372032559808511, -9223372032559808512, 9223372032559808512, -9223372032559808512, 0, 9223372032559808512, -9223372032559808512, 9223372032559808512, 9223372032559808512, -9223372032559808512, 0, 9223372032559808512, 9223372032559808513, 0, 9223372032559808512, -9223372032559808512, 0, 0, 1, 0, -9223372032559808512, 9223372032559808513, 9223372032559808512, 0, 0, 0, -9223372032559808511, 9223372032559808513, -9223372032559808512, 0, 9223372032559808513, -9223372032559808512, -9223372032559808512, 9223372032559808512, 1, 0, 0, -9223372032559808511, 0, -9223372032559808512, 0, -9223372032559808512, 0, 9223372032559808512, -9223372032559808512, -9223372032559808512, -9223372032559808512, -9223372032559808512, 0, -9223372032559808512, -9223372032559808512, 1, 9223372032559808512, 9223372032559808512, -9223372032559808512, 0]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [70], "data": [true, false, true, true, true, false, false, true, false, false, true, false, false, false, true, false, false, false, true, false, false, true, true, false, false, true, true, false, true, false, false, false, true, false, false, true, true, false, false, false, false, true, false, false, true, false, false, false, true, false, false, false, true, false, false, false, false, true, false, false, false, false, false, false, false, true, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: less/int8_blocks64
note: "tail: a length that whole vectors fill"
op: less
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [64], "scale": 0.015625, "zero_point": 59, "data": [27, 28, 60, 28, 59, 59, 59, 27, 27, 27, 27, 59, 59, 59, 27, 59, 59, 28, 27, 92, 60, 59, 60, 92, 59, 27, 59, 59, 92, 27, 27, 27, 27, 60, 27, 59, 59, 27, 27, 59, 60, 59, 91, 60, 27, 27, 91, 27, 91, 91, 59, 59, 91, 28, 91, 59, 91, 91, 27, 59, 59, 59, 91, 28]}
  b: {"dtype": "int8", "shape": [64], "scale": 0.0625, "zero_point": 54, "data": [54, 46, 54, 62, 55, 54, 54, 54, 54, 54, 47, 54, 54, 54, 54, 46, 46, 46, 54, 54, 62, 46, 63, 54, 54, 54, 62, 62, 54, 54, 55, 54, 63, 54, 46, 54, 46, 62, 63, 46, 62, 46, 62, 62, 62, 62, 54, 62, 54, 54, 55, 47, 63, 62, 62, 46, 54, 54, 46, 62, 46, 62, 62, 47]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [64], "data": [true, false, false, true, true, false, false, true, true, true, true, false, false, false, true, false, false, false, true, false, true, false, true, false, false, true, true, true, false, true, true, true, true, false, false, false, false, true, true, false, true, false, false, true, true, true, false, true, false, false, true, false, true, true, false, false, false, false, false, true, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: less/int8_crossed_001
note: "features: the first input broadcast, one value broadcast, b zero point 0"
op: less
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [1, 1], "scale": 0.015625, "zero_point": 47, "data": [47]}
  b: {"dtype": "int8", "shape": [2, 41], "scale": 0.0625, "zero_point": 0, "data": [0, 0, -8, -8, 1, 1, -8, 8, 8, 8, 1, 8, -8, 0, -8, -7, 0, 9, -8, -8, 8, 8, 8, 8, 1, -7, 8, 9, 0, 1, 8, 8, 0, -8, 8, 0, -8, -8, -7, 1, 0, 0, 0, -8, 0, 0, 8, 9, 8, -8, 8, -8, -8, -8, 8, 0, 8, 8, 0, 0, 8, 9, -8, 0, -8, -8, 9, 8, 0, 1, 0, -8, 8, -8, 8, 0, 0, 0, -7, 0, -8, 8]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 41], "data": [false, false, false, false, true, true, false, true, true, true, true, true, false, false, false, false, false, true, false, false, true, true, true, true, true, false, true, true, false, true, true, true, false, false, true, false, false, false, false, true, false, false, false, false, false, false, true, true, true, false, true, false, false, false, true, false, true, true, false, false, true, true, false, false, false, false, true, true, false, true, false, false, true, false, true, false, false, false, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: less/int8_crossed_020
note: "features: length even, % 16 > 0, both inputs broadcast, a zero point at an end, b zero point at an end"
op: less
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [1, 1, 24], "scale": 0.0078125, "zero_point": -128, "data": [-64, -128, -64, -64, -64, -128, -64, -128, -128, -64, -64, -63, -128, -128, -128, -64, -64, -128, -64, -128, -128, -63, -64, -128]}
  b: {"dtype": "int8", "shape": [4, 1], "scale": 0.0625, "zero_point": -128, "data": [-128, -128, -128, -127]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 4, 24], "data": [false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, true, false, false, false, true, false, true, true, false, false, false, true, true, true, false, false, true, false, true, true, false, false, true]}
tolerance: {} # exact
---
version: 1
name: less/int8_crossed_020_32k
note: "features: length % 16 = 0, a later input broadcast, a column broadcast"
op: less
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [1, 5, 64], "scale": 0.015625, "zero_point": 49, "file": "../tensors/d37257c0fb733442.npy"}
  b: {"dtype": "int8", "shape": [5, 1], "scale": 0.0625, "zero_point": 52, "data": [44, 61, 44, 44, 60]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [1, 5, 64], "file": "../tensors/6c9f4b97c50e9260.npy"}
tolerance: {} # exact
---
version: 1
name: less/int8_crossed_023
note: "features: rank < 2, length even, % 16 > 0, a zero point at an end, b zero point 0"
op: less
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [34], "scale": 0.015625, "zero_point": -128, "data": [-96, -128, -128, -128, -128, -96, -128, -96, -96, -128, -128, -128, -96, -128, -96, -128, -95, -128, -96, -128, -95, -128, -95, -128, -96, -128, -96, -128, -128, -128, -128, -127, -96, -128]}
  b: {"dtype": "int8", "shape": [34], "scale": 0.0625, "zero_point": 0, "data": [-8, -8, 8, -8, -8, 0, 1, 8, -8, 8, 8, 8, 8, -8, 0, 8, 0, 0, 0, 8, 8, -8, -8, 8, 9, 0, 8, -8, -8, 0, -8, -8, 8, 8]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [34], "data": [false, false, true, false, false, false, true, false, false, true, true, true, false, false, false, true, false, false, false, true, false, false, false, true, true, false, false, false, false, false, false, false, false, true]}
tolerance: {} # exact
---
version: 1
name: less/int8_crossed_033
note: "features: rank = 4, length < 16, the first input broadcast, inner axes broadcast, b zero point at an end"
op: less
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [3, 1, 15], "scale": 0.015625, "zero_point": 47, "data": [15, 15, 15, 15, 15, 47, 80, 47, 79, 15, 80, 79, 47, 15, 47, 79, 48, 79, 16, 47, 79, 15, 15, 48, 16, 15, 79, 15, 79, 79, 16, 79, 47, 16, 47, 79, 48, 79, 79, 48, 15, 48, 79, 15, 15]}
  b: {"dtype": "int8", "shape": [3, 3, 2, 15], "scale": 0.0625, "zero_point": 127, "file": "../tensors/47996c4d3ac8eb2c.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 3, 2, 15], "file": "../tensors/9a9e201074cac26d.npy"}
tolerance: {} # exact
---
version: 1
name: less/int8_crossed_039
note: "features: rank > 4, a zero point 0, b zero point at an end"
op: less
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [2, 1, 1, 2, 17], "scale": 0.03125, "zero_point": 0, "data": [-16, 0, -16, 16, -16, -16, 0, 0, 0, 0, 17, 16, 1, -16, 16, -16, 16, -16, 16, -15, -16, 16, 0, 1, -16, 0, 17, 0, -16, 1, 0, 1, -16, 0, 0, 1, 0, -15, -16, -16, 16, 16, 0, 0, 16, -16, -16, 16, -16, 1, 0, -16, 16, 16, 16, 0, 0, 16, 16, -16, -16, -16, 16, 1, 16, 16, 0, -16]}
  b: {"dtype": "int8", "shape": [2, 1, 1, 2, 17], "scale": 0.03125, "zero_point": -128, "data": [-128, -128, -128, -112, -128, -128, -128, -128, -111, -128, -111, -128, -112, -112, -128, -128, -112, -111, -128, -127, -112, -127, -112, -128, -111, -111, -128, -128, -128, -112, -128, -128, -128, -128, -128, -112, -128, -128, -128, -111, -127, -128, -128, -112, -128, -128, -128, -112, -128, -128, -112, -128, -128, -128, -128, -127, -128, -128, -128, -128, -128, -112, -128, -128, -128, -128, -111, -127]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 1, 1, 2, 17], "data": [true, false, true, false, true, true, false, false, true, false, false, false, true, true, false, true, false, true, false, true, true, false, true, false, true, true, false, false, true, true, false, false, true, false, false, true, false, true, true, true, false, false, false, true, false, true, true, false, true, false, true, true, false, false, false, true, false, false, false, true, true, true, false, false, false, false, true, true]}
tolerance: {} # exact
---
version: 1
name: less/int8_crossed_049
note: "features: rank > 4, length % 16 = 0, a later input broadcast, a column broadcast, b zero point at an end"
op: less
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [2, 1, 2, 2, 16], "scale": 0.015625, "zero_point": -24, "data": [-55, 8, 8, 8, 9, -24, 8, -24, 8, 8, -56, -24, -56, 8, -56, -24, -56, -56, 8, 8, -23, -56, -24, -23, 8, 8, -55, 8, -56, 8, 8, 8, 8, 8, 8, -24, 8, -23, -23, -55, -24, 8, -56, 8, -56, -24, -55, -24, -56, 8, -24, -55, -23, -24, -56, -56, -24, -56, -56, -24, -56, -55, 8, -56, 9, 8, -55, -24, 8, 9, -23, -24, -56, 8, -24, -24, 8, -56, 8, 8, -56, 9, -56, -56, -55, -56, 8, -56, -24, 8, -56, -56, -55, 8, 9, 8, 9, 8, -56, 8, -56, 8, -56, -23, -24, -23, 8, 8, 8, -24, -56, -56, 9, -24, -56, -56, 9, 8, -56, -24, -56, 8, -55, -24, -56, 8, -23, -56]}
  b: {"dtype": "int8", "shape": [2, 1, 2, 2, 1], "scale": 0.0625, "zero_point": -128, "data": [-127, -128, -120, -128, -120, -128, -128, -120]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [2, 1, 2, 2, 16], "data": [true, false, false, false, false, true, false, true, false, false, true, true, true, false, true, true, true, true, false, false, false, true, false, false, false, false, true, false, true, false, false, false, false, false, false, true, false, true, true, true, true, false, true, false, true, true, true, true, true, false, false, true, false, false, true, true, false, true, true, false, true, true, false, true, false, false, true, true, false, false, true, true, true, false, true, true, false, true, false, false, true, false, true, true, true, true, false, true, false, false, true, true, true, false, false, false, false, false, true, false, true, false, true, false, false, false, false, false, false, false, true, true, false, true, true, true, false, false, true, true, true, false, true, true, true, false, true, true]}
tolerance: {} # exact
---
version: 1
name: less/int8_length257
note: "index: more elements than 8 or 16 bits count"
op: less
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [257], "scale": 0.015625, "zero_point": -67, "file": "../tensors/775f4ce66000cbde.npy"}
  b: {"dtype": "int8", "shape": [257], "scale": 0.0625, "zero_point": -25, "file": "../tensors/f57732cd1fea0abf.npy"}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [257], "file": "../tensors/8ba82c29a2f04e75.npy"}
tolerance: {} # exact
---
version: 1
name: less/int8_tail67
note: "tail: a length around a multiple of the vector width"
op: less
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [67], "scale": 0.015625, "zero_point": 30, "data": [63, -2, -2, 62, 30, 30, 30, 63, 30, 31, 62, 62, 63, -2, 63, -2, -2, 62, 62, -2, -2, -2, -2, 30, 62, 31, -1, 62, -2, 62, 62, -2, 30, 62, 63, -2, 30, 30, -2, 30, 30, 30, 62, 30, 30, 30, 63, -1, 62, 62, 62, 62, 31, -2, 63, 62, 31, -1, -1, 63, -2, 30, 30, 62, 62, -2, -2]}
  b: {"dtype": "int8", "shape": [67], "scale": 0.0625, "zero_point": 31, "data": [31, 31, 23, 39, 31, 39, 40, 23, 23, 39, 31, 23, 31, 23, 23, 23, 31, 31, 31, 31, 31, 31, 39, 40, 23, 23, 31, 23, 32, 23, 23, 32, 39, 23, 39, 31, 31, 23, 31, 31, 31, 31, 31, 39, 32, 31, 39, 23, 31, 39, 23, 39, 23, 24, 23, 39, 32, 24, 39, 39, 23, 39, 31, 23, 31, 39, 39]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [67], "data": [false, true, false, false, false, true, true, false, false, true, false, false, false, false, false, false, true, false, false, true, true, true, true, true, false, false, true, false, true, false, false, true, true, false, false, true, false, false, true, false, false, false, false, true, true, false, false, false, false, false, false, false, false, true, false, false, true, true, true, false, false, true, false, false, false, true, true]}
tolerance: {} # exact
---
version: 1
name: less/int8_usual
note: "usual: every feature is as most models have it"
op: less
params: {arithmetic: integer}
inputs:
  a: {"dtype": "int8", "shape": [3, 45], "scale": 0.015625, "zero_point": 36, "data": [68, 5, 36, 68, 68, 68, 36, 36, 36, 68, 68, 69, 68, 68, 36, 36, 36, 4, 68, 4, 4, 68, 69, 68, 4, 68, 37, 37, 68, 4, 36, 4, 36, 36, 4, 69, 68, 68, 68, 4, 36, 4, 68, 68, 36, 37, 69, 36, 68, 36, 4, 36, 36, 37, 4, 36, 36, 68, 4, 69, 37, 4, 36, 68, 4, 36, 68, 4, 4, 68, 36, 36, 36, 36, 36, 68, 36, 36, 4, 36, 68, 4, 68, 4, 36, 69, 69, 4, 68, 36, 68, 68, 4, 36, 36, 37, 36, 36, 36, 36, 4, 4, 68, 68, 36, 4, 68, 37, 5, 68, 68, 4, 36, 5, 36, 4, 5, 5, 4, 4, 36, 36, 4, 4, 69, 68, 37, 36, 4, 4, 68, 68, 68, 4, 36]}
  b: {"dtype": "int8", "shape": [3, 45], "scale": 0.125, "zero_point": 56, "data": [56, 56, 52, 60, 53, 52, 56, 52, 56, 53, 52, 60, 56, 56, 53, 56, 52, 57, 60, 56, 56, 60, 60, 60, 60, 60, 56, 53, 57, 53, 56, 56, 60, 53, 57, 56, 60, 60, 56, 60, 57, 60, 60, 61, 52, 56, 57, 52, 53, 61, 61, 52, 60, 52, 52, 52, 56, 57, 56, 60, 53, 52, 56, 52, 56, 56, 56, 60, 52, 56, 60, 60, 53, 52, 60, 60, 56, 61, 56, 60, 56, 53, 56, 56, 53, 60, 60, 56, 60, 52, 60, 57, 52, 56, 53, 52, 52, 56, 53, 52, 60, 60, 60, 60, 60, 57, 56, 53, 52, 57, 52, 60, 56, 52, 60, 56, 52, 52, 52, 56, 52, 56, 61, 52, 56, 60, 60, 52, 60, 60, 52, 53, 60, 57, 60]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 45], "data": [false, true, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, true, false, true, true, false, false, false, true, false, false, false, false, true, false, true, true, false, true, false, false, false, false, true, true, true, false, true, false, false, false, false, false, true, true, false, true, false, false, false, false, false, true, false, false, false, false, false, true, false, false, true, false, false, true, true, false, false, true, false, false, true, true, true, false, true, false, true, false, false, false, true, false, false, false, false, false, false, false, false, false, false, false, false, true, true, false, false, true, true, false, false, false, false, false, true, false, false, true, true, false, false, false, true, false, false, true, false, false, false, true, false, true, true, false, false, false, true, true]}
tolerance: {} # exact
---
version: 1
name: less/uint8_crossed_002
note: "features: rank < 2, length % 16 = 0, a later input broadcast, one value broadcast, a zero point at an end, b zero point at an end"
op: less
inputs:
  a: {"dtype": "uint8", "shape": [32], "scale": 0.015625, "zero_point": 255, "data": [255, 255, 255, 223, 255, 255, 255, 255, 255, 255, 223, 255, 255, 255, 255, 223, 223, 255, 255, 224, 255, 255, 223, 255, 255, 223, 255, 223, 255, 223, 255, 223]}
  b: {"dtype": "uint8", "shape": [1], "scale": 0.0625, "zero_point": 0, "data": [0]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [32], "data": [false, false, false, true, false, false, false, false, false, false, true, false, false, false, false, true, true, false, false, true, false, false, true, false, false, true, false, true, false, true, false, true]}
tolerance: {} # exact
---
version: 1
name: less/uint8_crossed_005
note: "features: rank = 4, length < 16, a later input broadcast, a column broadcast"
op: less
inputs:
  a: {"dtype": "uint8", "shape": [3, 1, 3, 6], "scale": 0.015625, "zero_point": 175, "data": [175, 144, 176, 144, 143, 175, 175, 207, 207, 207, 175, 207, 143, 143, 176, 144, 144, 207, 143, 143, 175, 176, 175, 208, 175, 175, 143, 175, 143, 207, 143, 176, 207, 175, 175, 175, 207, 208, 143, 207, 175, 143, 143, 143, 143, 207, 175, 208, 208, 143, 175, 143, 208, 175]}
  b: {"dtype": "uint8", "shape": [3, 1, 3, 1], "scale": 0.0625, "zero_point": 165, "data": [165, 158, 173, 173, 173, 165, 157, 165, 173]}
output: {"dtype": "bool"}
expect: {"dtype": "bool", "shape": [3, 1, 3, 6], "data": [false, true, false, true, true, false, false, false, false, false, false, false, true, true, true, true, true, false, true, true, true, true, true, false, true, true, true, true, true, false, true, false, false, false, false, false, false, false, false, false, false, false, true, true, true, false, false, false, false, true, true, true, false, true]}
tolerance: {} # exact
---
name: less/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: less
params: {}
inputs:
  a: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  b: {"dtype": "int8", "shape": [65538], "scale": 0.02, "zero_point": 9, "file": "../tensors/long.bin"}
---
name: less/long_2
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: less
params: {"arithmetic": "integer"}
inputs:
  a: {"dtype": "int8", "shape": [65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  b: {"dtype": "int8", "shape": [65538], "scale": 0.02, "zero_point": 9, "file": "../tensors/long.bin"}
