# Each expect is the output of TFLite Micro's reference kernels, commit 90b983c, on x86-64.
name: mul/tflite_micro_float32
op: mul
inputs:
  a: {dtype: float32, shape: [22], data: [-4.238, 0.2778, 1.763, -0.9641, -3.973, -3.788, -3.254, -3.274, -2.188, -4.027, -4.232, 0.9789, 1.944, -1.353, 0.2675, 0.4624, -3.274, 1.588, -1.38, -1.288, 2.306, -3.662]}
  b: {dtype: float32, shape: [1], data: [-0.9572]}
output: {dtype: float32}
expect: {dtype: float32, shape: [22], data: [4.0566134, -0.26591015, -1.6875436, 0.92283654, 3.8029556, 3.6258736, 3.1147287, 3.1338727, 2.0943534, 3.8546443, 4.0508704, -0.9370031, -1.8607968, 1.2950916, -0.256051, -0.44260928, 3.1338727, -1.5200336, 1.320936, 1.2328736, -2.2073033, 3.5052664]}
tolerance: {rel: 1.0e-5, abs: 1.0e-6}
---
name: mul/tflite_micro_int16
op: mul
params: {activation: relu6}
inputs:
  a: {dtype: int16, shape: [], scale: 4.9087226e-05, zero_point: 0, data: [29218]}
  b: {dtype: int16, shape: [36], scale: 0.0001657, zero_point: 0, data: [10523, 18217, 10639, 29428, 21227, -3943, -1049, -14199, 18451, 32767, -9231, 14391, 8121, 26654, 29295, -9741, 15734, -5824, 8772, -2795, 17481, -5308, 3547, -13483, 6831, 9619, 15475, -11949, 2365, 28113, 22780, 14769, 19110, 25247, -7908, 3993]}
output: {dtype: int16, scale: 0.0001487, zero_point: 0}
expect: {dtype: int16, shape: [36], data: [16818, 29114, 17003, 32767, 32767, 0, 0, 0, 29488, 32767, 0, 23000, 12979, 32767, 32767, 0, 25146, 0, 14019, 0, 27938, 0, 5669, 0, 10917, 15373, 24732, 0, 3780, 32767, 32767, 23604, 30542, 32767, 0, 6382]}
---
name: mul/tflite_micro_int8
op: mul
params: {activation: relu}
inputs:
  a: {dtype: int8, shape: [4], scale: 0.04109, zero_point: -49, data: [67, 69, -125, -24]}
  b: {dtype: int8, shape: [1], scale: 0.016, zero_point: -128, data: [61]}
output: {dtype: int8, scale: 0.1229, zero_point: -28}
expect: {dtype: int8, shape: [4], data: [89, 91, -28, -3]}
