# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: cumsum/tflite_micro_float32
op: cumsum
params: {axis: 0, exclusive: true, reverse: true}
inputs:
  x: {dtype: float32, shape: [26], data: [-3.315, -1.569, 2.559, -1.306, 0.8548, -3.102, -3.375, 2.276, -1.444, 2.239, -2.413, -0.3277, 2.313, -0.3832, -1.392, 0.883, -0.3685, 1.715, -0.8054, 0.7233, 1.545, -0.2363, 1.66, -3.252, -0.9039, -0.1599]}
output: {dtype: float32}
expect: {dtype: float32, shape: [26], data: [-4.2698, -2.7008004, -5.2598004, -3.9538004, -4.8086004, -1.7066003, 1.6683997, -0.60760033, 0.8363997, -1.4026004, 1.0103997, 1.3380997, -0.9749003, -0.5917003, 0.80029964, -0.08270037, 0.28579962, -1.4292004, -0.6238004, -1.3471004, -2.8921003, -2.6558003, -4.3158, -1.0638, -0.1599, 0.0]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: cumsum/tflite_micro_int8
op: cumsum
params: {axis: 0, reverse: true}
inputs:
  x: {dtype: int8, shape: [4], scale: 0.01767, zero_point: 127, data: [54, 49, -45, 118]}
output: {dtype: int8, scale: 0.03178, zero_point: 112}
expect: {dtype: int8, shape: [4], data: [-128, -103, -59, 36]}
---
name: cumsum/tflite_micro_int8_2
op: cumsum
params: {axis: 0, exclusive: true, reverse: true}
inputs:
  x: {dtype: int8, shape: [24], scale: 0.04168, zero_point: 53, data: [-3, 3, 110, -4, 0, 23, 25, 47, -4, 37, 20, 39, 48, 63, 82, -6, 38, 93, 61, 105, 30, 7, 4, 24]}
output: {dtype: int8, scale: 0.1227, zero_point: 0}
expect: {dtype: int8, shape: [24], data: [-128, -128, -128, -128, -110, -100, -90, -88, -69, -64, -52, -48, -46, -49, -59, -39, -34, -48, -50, -68, -60, -44, -28, -18]}
---
name: cumsum/tflite_micro_int8_3
op: cumsum
params: {axis: 0, exclusive: true}
inputs:
  x: {dtype: int8, shape: [31], scale: 0.02388, zero_point: -128, data: [-78, -71, -119, -102, -89, -86, -93, -92, -75, -99, -88, -126, -97, -85, -97, -91, -121, -78, -102, -109, -113, -125, -95, -94, -71, -68, -102, -102, -110, -68, -109]}
output: {dtype: int8, scale: 0.08747, zero_point: -128}
expect: {dtype: int8, shape: [31], data: [-93, -79, -64, -61, -54, -44, -32, -23, -13, 2, 10, 21, 21, 30, 41, 50, 60, 62, 75, 82, 88, 92, 93, 102, 111, 126, 127, 127, 127, 127, 127]}
