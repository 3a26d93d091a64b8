version: 1
name: nll_loss/float16_crossed_028
note: "features: rows = 1, classes = 1, reduction = sum"
op: nll_loss
params: {reduction: sum}
inputs:
  x: {"dtype": "float16", "shape": [1, 1], "data": [-7.7851562]}
  target: {"dtype": "int32", "shape": [1], "data": [0]}
output: {"dtype": "float16"}
expect: {"dtype": "float16", "shape": [], "data": [7.7851562]}
tolerance: {} # exact
---
version: 1
name: nll_loss/float32_classes257
note: "index: a target past what 8 or 16 bits hold"
op: nll_loss
inputs:
  x: {"dtype": "float32", "shape": [1, 257], "file": "../tensors/a36a5b4faedd17af.npy"}
  target: {"dtype": "int32", "shape": [1], "data": [256]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [], "data": [7.193]}
tolerance: {bound: {"dtype": "float32", "shape": [], "data": [9.536743e-07]}}
---
version: 1
name: nll_loss/float32_crossed_005
note: "features: rows % 4 = 2, classes = 1"
op: nll_loss
inputs:
  x: {"dtype": "float32", "shape": [2, 1], "data": [-1.54, -0.7083]}
  target: {"dtype": "int32", "shape": [2], "data": [0, 0]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [], "data": [1.12415]}
tolerance: {bound: {"dtype": "float32", "shape": [], "data": [2.3841858e-07]}}
---
version: 1
name: nll_loss/float32_crossed_017
note: "features: rows odd, > 1, classes % 4 = 2"
op: nll_loss
inputs:
  x: {"dtype": "float32", "shape": [9, 2], "data": [-2.694, -3.349, -0.7117, -4.53, -1.703, -0.1815, -1.768, -3.027, -3.279, -0.6239, -4.078, -2.612, -2.893, -0.6693, -2.583, -4.439, -0.05889, -3.075]}
  target: {"dtype": "int32", "shape": [9], "data": [1, 0, 1, 1, 1, 1, 0, 0, 1]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [], "data": [2.1173444]}
tolerance: {bound: {"dtype": "float32", "shape": [], "data": [1.1920929e-06]}}
---
version: 1
name: nll_loss/float32_tail67
note: "tail: rows around a multiple of the vector width"
op: nll_loss
inputs:
  x: {"dtype": "float32", "shape": [67, 3], "data": [-2.888, -0.1581, -4.966, -1.32, -4.206, -6.322, -0.1212, -3.247, -1.205, -7.011, -0.2287, -5.603, -1.34, -1.424, -0.9307, -1.582, -4.639, -3.735, -6.109, -4.009, -3.826, -6.934, -3.767, -4.495, -6.478, -3.094, -5.807, -2.603, -3.247, -4.553, -1.347, -5.721, -6.981, -0.9809, -0.104, -4.087, -4.411, -6.718, -0.423, -2.488, -2.543, -3.325, -0.696, -0.7563, -5.969, -2.313, -5.536, -6.289, -4.067, -1.554, -0.3929, -5.485, -0.07858, -6.663, -1.096, -2.033, -5.455, -5.096, -5.391, -1.158, -1.443, -0.9463, -5.281, -5.342, -4.534, -5.153, -2.953, -4.727, -6.069, -2.977, -6.248, -3.787, -0.6934, -6.526, -1.257, -4.533, -6.539, -3.947, -2.387, -6.944, -1.055, -1.83, -1.113, -6.357, -2.792, -2.934, -2.47, -4.487, -3.62, -2.813, -6.537, -6.682, -0.7479, -0.8045, -0.3399, -3.183, -5.128, -6.804, -7.007, -3.247, -4.029, -4.858, -3.045, -2.707, -6.959, -5.282, -1.189, -6.576, -6.895, -2.761, -4.891, -3.769, -4.31, -5.653, -5.845, -0.6274, -5.289, -2.486, -3.41, -0.9987, -0.3283, -4.618, -1.331, -5.899, -6.64, -2.328, -3.347, -2.07, -4.659, -3.258, -2.142, -2.389, -6.766, -2.13, -6.313, -1.343, -3.255, -0.5785, -6.677, -0.7191, -0.1108, -2.266, -4.227, -1.273, -5.254, -4.33, -4.557, -0.9242, -6.768, -6.297, -1.146, -4.453, -3.119, -0.4101, -4.122, -6.332, -0.8418, -1.83, -0.9019, -1.091, -5.652, -2.42, -5.514, -2.129, -5.041, -0.2197, -1.006, -0.5753, -2.833, -4.059, -1.921, -5.781, -0.06716, -3.992, -0.6123, -5.63, -3.576, -0.9673, -0.3687, -5.931, -1.326, -3.81, -3.136, -4.52, -0.6493, -3.488, -3.359, -0.8735, -3.292, -0.811, -1.363, -6.637, -1.895, -3.962, -0.464, -3.207, -6.105, -4.119, -5.083, -2.07, -3.648]}
  target: {"dtype": "int32", "shape": [67], "data": [1, 1, 1, 1, 2, 2, 1, 0, 2, 0, 0, 1, 2, 1, 1, 1, 2, 0, 2, 1, 1, 1, 2, 2, 2, 1, 1, 0, 2, 0, 2, 1, 2, 0, 1, 1, 0, 1, 1, 2, 0, 2, 0, 2, 2, 2, 2, 2, 2, 1, 1, 1, 2, 2, 1, 2, 0, 2, 1, 0, 0, 0, 1, 0, 2, 0, 2]}
output: {"dtype": "float32"}
expect: {"dtype": "float32", "shape": [], "data": [2.9416344]}
tolerance: {bound: {"dtype": "float32", "shape": [], "data": [1.1920929e-05]}}
---
name: nll_loss/long_1
note: "index: more elements than 16 bits count; the oracle gives the expect"
op: nll_loss
params: {}
inputs:
  x: {"dtype": "int8", "shape": [1, 65538], "scale": 0.03, "zero_point": -3, "file": "../tensors/long.bin"}
  target: {"dtype": "int32", "data": [65537]}
output: {dtype: float32}
