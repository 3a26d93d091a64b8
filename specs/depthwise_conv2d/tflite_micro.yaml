# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: depthwise_conv2d/tflite_micro_float32
op: depthwise_conv2d
params: {stride: [2, 6], dilation: [2, 2], padding: same, activation: relu}
inputs:
  x: {dtype: float32, shape: [2, 2, 1, 4], data: [-0.07285, 1.688, 0.3262, 0.2462, 0.2641, -0.1637, 0.8429, 0.4447, -0.3155, -0.2643, 2.389, -0.8059, 1.662, 2.54, 0.1407, 2.685]}
  weights: {dtype: float32, shape: [1, 3, 3, 8], data: [0.0173, 0.1678, 0.4094, 0.7742, 0.5696, -0.01418, 0.01882, 0.5089, 0.1315, -0.006561, -0.3328, -0.3738, 0.1439, 0.354, 0.3347, -0.2056, -0.3804, 0.01606, 0.7402, 0.7409, 0.797, 0.2224, 0.3652, -0.3585, -0.3578, 0.06221, 0.3047, 0.8081, -0.1196, 0.3037, 0.3124, -0.1041, 0.6165, 0.8288, 0.4582, 0.8005, -0.2751, 0.8021, 0.8157, 0.559, -0.04296, 0.3433, 0.4874, 0.7814, 0.6401, -0.213, 0.5021, 0.09089, 0.3375, 0.1623, 0.3197, 0.06518, -0.344, -0.1539, -0.1726, 0.2714, -0.4164, 0.0502, 0.4688, 0.1303, 0.6845, -0.3854, 0.03425, 0.3342, -0.1068, 0.4718, -0.255, -0.05818, 0.433, 0.09897, -0.3091, 0.6244]}
output: {dtype: float32}
expect: {dtype: float32, shape: [2, 1, 1, 8], data: [0.16281764, 0.21888608, 0.0, 0.0, 0.0, 0.67609006, 0.3627418, 0.24858731, 1.024623, 1.3774656, 1.163828, 2.03327, 0.0, 0.11285547, 2.1901546, 1.500915]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: depthwise_conv2d/tflite_micro_int16
op: depthwise_conv2d
params: {stride: [3, 3], dilation: [3, 3], padding: same, activation: relu_n1_to_1}
inputs:
  x: {dtype: int16, shape: [2, 1, 1, 1], scale: 0.00041119673, zero_point: 0, data: [-2506, -16892]}
  weights: {dtype: int8, shape: [1, 1, 1, 8], scale: 0.005214, zero_point: 0, data: [-42, -85, 63, 66, -58, 68, -50, 126]}
  bias: {dtype: int64, shape: [8], data: [-363073, -204160, -328239, 545383, -531327, 197798, -149131, 635239]}
output: {dtype: int16, scale: 6.37808e-05, zero_point: 0}
expect: {dtype: int16, shape: [2, 1, 1, 8], data: [-8667, 297, -15679, 12773, -12975, 921, -801, 10739, 11644, 15679, -15679, -15679, 15073, -15679, 15679, -15679]}
---
name: depthwise_conv2d/tflite_micro_int8
op: depthwise_conv2d
inputs:
  x: {dtype: int8, shape: [1, 3, 1, 4], scale: 0.02056, zero_point: 56, data: [-4, -10, 109, -56, 16, -54, 58, -128, -7, 127, -87, -23]}
  weights: {dtype: int8, shape: [1, 1, 1, 4], scale: 0.004254, zero_point: 0, data: [41, 68, 18, 68]}
  bias: {dtype: int32, shape: [4], data: [323, -376, -4519, -137]}
output: {dtype: int8, scale: 0.002863, zero_point: 112}
expect: {dtype: int8, shape: [1, 3, 1, 4], data: [47, -37, 3, -125, 72, -128, -25, -128, 43, 127, -105, -56]}
