# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: update_slice/tflite_micro_float32
op: update_slice
inputs:
  x: {dtype: float32, shape: [31], data: [2.971, 0.4158, 2.765, 4.172, 3.266, -1.965, 0.1425, -0.9897, 0.2455, 2.224, 0.441, 3.418, -2.922, 2.595, -3.58, 0.2432, -0.1095, 4.582, 1.735, 0.03585, -2.387, 1.131, -3.363, -2.944, -0.1058, -0.2959, 4.337, -0.6488, -2.059, 3.594, 1.465]}
  update: {dtype: float32, shape: [27], data: [5.092, 0.7451, 5.381, 1.155, -1.86, 1.606, -2.529, 0.5643, -3.037, 4.483, -3.244, 0.1998, 2.843, 2.54, -1.148, 0.5985, 2.897, -1.986, 3.975, 2.778, 3.342, 2.147, -0.9103, 3.522, 5.363, -0.6249, 1.368]}
  start: {dtype: int32, shape: [1], data: [1]}
output: {dtype: float32}
expect: {dtype: float32, shape: [31], data: [2.971, 5.092, 0.7451, 5.381, 1.155, -1.86, 1.606, -2.529, 0.5643, -3.037, 4.483, -3.244, 0.1998, 2.843, 2.54, -1.148, 0.5985, 2.897, -1.986, 3.975, 2.778, 3.342, 2.147, -0.9103, 3.522, 5.363, -0.6249, 1.368, -2.059, 3.594, 1.465]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: update_slice/tflite_micro_int32
op: update_slice
inputs:
  x: {dtype: int32, shape: [18], data: [502, -5068, 76, 782, -4917, -594, 365, 79, 204, -1967, 931, -1589, 6711, -287, 19489, -5249, 377, 5042]}
  update: {dtype: int32, shape: [15], data: [112, 18265, -3957, -82, 5619, -10917, 249, -415, 652, -2164, 1648, 196, 27100, 1556, -1312]}
  start: {dtype: int32, shape: [1], data: [-1]}
output: {dtype: int32}
expect: {dtype: int32, shape: [18], data: [112, 18265, -3957, -82, 5619, -10917, 249, -415, 652, -2164, 1648, 196, 27100, 1556, -1312, -5249, 377, 5042]}
---
name: update_slice/tflite_micro_int8
op: update_slice
inputs:
  x: {dtype: int8, shape: [13], scale: 0.02527, zero_point: -128, data: [114, -128, -27, 127, -56, 51, 81, 15, -43, 108, -64, -115, -77]}
  update: {dtype: int8, shape: [13], scale: 0.02527, zero_point: -128, data: [-88, -84, 65, 33, 89, -101, 39, -128, -61, 127, -123, -120, -10]}
  start: {dtype: int32, shape: [1], data: [-1]}
output: {dtype: int8, scale: 0.02527, zero_point: -128}
expect: {dtype: int8, shape: [13], data: [-88, -84, 65, 33, 89, -101, 39, -128, -61, 127, -123, -120, -10]}
