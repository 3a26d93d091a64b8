# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: rsqrt/tflite_micro_float32
op: rsqrt
inputs:
  x: {dtype: float32, shape: [24], data: [4.619, 4.8, 5.836, 4.85, 4.342, 1.889, 2.041, 3.964, 1.592, 2.216, 1.615, 5.205, 4.481, 5.567, 3.884, 0.8439, 5.924, 0.6331, 5.611, 4.676, 4.785, 4.276, 0.8109, 1.469]}
output: {dtype: float32}
expect: {dtype: float32, shape: [24], data: [0.46529245, 0.45643544, 0.41394472, 0.45407662, 0.47990477, 0.7275855, 0.6999685, 0.5022653, 0.79255325, 0.6717615, 0.7868895, 0.4383183, 0.47240287, 0.42382774, 0.5074116, 1.0885653, 0.4108587, 1.2567933, 0.4221627, 0.4624478, 0.45715034, 0.48359427, 1.1104944, 0.82506675]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: rsqrt/tflite_micro_int8
op: rsqrt
inputs:
  x: {dtype: int8, shape: [8], scale: 0.04724, zero_point: 0, data: [35, 119, 1, 58, 127, 79, 111, 114]}
output: {dtype: int8, scale: 0.02346, zero_point: -128}
expect: {dtype: int8, shape: [8], data: [-95, -110, 68, -102, -111, -106, -109, -110]}
