# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: resize_nearest/tflite_micro_float32
op: resize_nearest
params: {output_size: [3, 3]}
inputs:
  x: {dtype: float32, shape: [1, 2, 2, 4], data: [3.818, 2.026, 1.816, 7.761, 3.214, 9.457, 8.352, 0.6117, 7.653, 9.487, 9.198, 2.291, 2.293, 8.219, 9.18, -1.042]}
output: {dtype: float32}
expect: {dtype: float32, shape: [1, 3, 3, 4], data: [3.818, 2.026, 1.816, 7.761, 3.818, 2.026, 1.816, 7.761, 3.214, 9.457, 8.352, 0.6117, 3.818, 2.026, 1.816, 7.761, 3.818, 2.026, 1.816, 7.761, 3.214, 9.457, 8.352, 0.6117, 7.653, 9.487, 9.198, 2.291, 7.653, 9.487, 9.198, 2.291, 2.293, 8.219, 9.18, -1.042]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: resize_nearest/tflite_micro_int16
op: resize_nearest
params: {output_size: [1, 2], half_pixel_centers: true}
inputs:
  x: {dtype: int16, shape: [2, 4, 5, 1], scale: 0.0002792, zero_point: 0, data: [17163, -18036, 20291, 32767, 12077, 15569, 6878, 1742, 18661, 16270, 2956, 21679, 13849, -13620, 8345, -8872, -15684, -16014, 20863, 12461, -10610, -6141, -414, 26351, -12177, 10014, 5420, 2204, -62, -12385, 2801, 14741, -5218, 5228, 27916, -7239, 6364, -14971, -6942, 11229]}
output: {dtype: int16, scale: 0.0002792, zero_point: 0}
expect: {dtype: int16, shape: [2, 1, 2, 1], data: [21679, -13620, 14741, 5228]}
---
name: resize_nearest/tflite_micro_int16_2
op: resize_nearest
params: {output_size: [5, 3], align_corners: true, half_pixel_centers: true}
inputs:
  x: {dtype: int16, shape: [3, 3, 1, 1], scale: 0.0002688, zero_point: 0, data: [-17177, 10261, 32767, 17269, 24257, 12317, -13266, 13740, 22207]}
output: {dtype: int16, scale: 0.0002688, zero_point: 0}
expect: {dtype: int16, shape: [3, 5, 3, 1], data: [-17177, -17177, -17177, 10261, 10261, 10261, 10261, 10261, 10261, 32767, 32767, 32767, 32767, 32767, 32767, 17269, 17269, 17269, 24257, 24257, 24257, 24257, 24257, 24257, 12317, 12317, 12317, 12317, 12317, 12317, -13266, -13266, -13266, 13740, 13740, 13740, 13740, 13740, 13740, 22207, 22207, 22207, 22207, 22207, 22207]}
---
name: resize_nearest/tflite_micro_int8
op: resize_nearest
params: {output_size: [1, 2]}
inputs:
  x: {dtype: int8, shape: [1, 4, 1, 14], scale: 0.03981, zero_point: 127, data: [57, -120, 41, 40, -23, -51, 119, -38, 106, -8, 104, -110, 115, 103, -108, -84, 111, 93, 115, -116, -50, -107, -100, -101, -21, -114, -70, 108, 26, -62, -52, -98, 67, -101, 82, -13, 72, -92, -126, 30, 40, -128, -51, 127, 5, 95, -118, -30, 4, 28, -14, 17, -85, -106, 2, 77]}
output: {dtype: int8, scale: 0.03981, zero_point: 127}
expect: {dtype: int8, shape: [1, 1, 2, 14], data: [57, -120, 41, 40, -23, -51, 119, -38, 106, -8, 104, -110, 115, 103, 57, -120, 41, 40, -23, -51, 119, -38, 106, -8, 104, -110, 115, 103]}
---
name: resize_nearest/tflite_micro_int8_2
op: resize_nearest
params: {output_size: [6, 4], align_corners: true}
inputs:
  x: {dtype: int8, shape: [2, 3, 3, 1], scale: 0.02327, zero_point: -128, data: [-31, 102, 55, 50, -128, 4, 127, 118, 59, -16, 118, -11, -100, -68, 115, 99, 67, -63]}
output: {dtype: int8, scale: 0.02327, zero_point: -128}
expect: {dtype: int8, shape: [2, 6, 4, 1], data: [-31, 102, 102, 55, -31, 102, 102, 55, 50, -128, -128, 4, 50, -128, -128, 4, 127, 118, 118, 59, 127, 118, 118, 59, -16, 118, 118, -11, -16, 118, 118, -11, -100, -68, -68, 115, -100, -68, -68, 115, 99, 67, 67, -63, 99, 67, 67, -63]}
