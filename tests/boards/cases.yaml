# Small cases for the adapters here. The oracle gives their outputs.
name: dense_no_bias
op: fully_connected
inputs:
  x:
    dtype: int8
    scale: 0.05
    zero_point: 9
    shape: [2, 5]
    data: [-40, -23, -74, 84, 1, 22, -61, -77, -83, -95]
  weights:
    dtype: int8
    scale: 0.01
    zero_point: -2
    shape: [5, 3]
    data: [2, 40, -26, 95, -85, -44, 33, 37, -8, -30, 99, -56, -73, -33, -46]
output: {dtype: int8, scale: 0.11, zero_point: 4}
---
name: dense_bias
op: fully_connected
params: {transpose_weights: true}
inputs:
  x:
    dtype: int8
    scale: 0.05
    zero_point: -3
    shape: [9, 4]
    data: [-94, 64, -34, -31, -51, -58, -21, -26, 60, 87, -5, -78, 55, -14, 71, -1,
           29, -37, -55, -37, 21, -29, -78, 40, -24, -99, -26, 46, 80, -21, 95, 30,
           -51, 5, 8, 53]
  weights:
    dtype: int8
    scale: [0.01, 0.004, 0.007, 0.013, 0.002, 0.009, 0.011, 0.005]
    axis: 0
    shape: [8, 4]
    data: [-27, 10, 15, -59, -41, -22, -34, -89, -80, -89, 18, 60, -29, 32, 36, 65,
           20, 79, -13, -63, 72, -50, -83, 5, -49, 62, 61, 12, -30, -53, -9, 11]
  bias: {dtype: int32, data: [900, -2100, 1500, 40, -3300, 760, 2800, -1250]}
output: {dtype: int8, scale: 0.09, zero_point: -7}
---
name: conv
op: conv2d
params: {stride: [2, 1], dilation: [1, 2], padding: same, activation: relu6}
inputs:
  x:
    dtype: int8
    scale: 0.03
    zero_point: 21
    shape: [1, 4, 5, 2]
    data: [91, 50, -18, 62, 42, -50, -18, -75, -85, 81, -42, -29, 95, 49, 57, -40,
           -69, -16, -55, -26, 17, -94, -90, -9, 78, -79, -27, 88, 72, -17, -96, -18,
           -27, -18, -61, 98, 66, 5, 58, 74]
  weights:
    dtype: int8
    scale: [0.006, 0.011]
    axis: 0
    shape: [2, 3, 2, 2]
    data: [-81, -25, 58, -51, 13, -26, -66, -36, -3, 53, -60, -16, 46, -98, -7, -89,
           16, -57, -7, 100, -8, -26, 46, -76]
  bias: {dtype: int32, data: [9000, 4000]}
output: {dtype: int8, scale: 0.04, zero_point: -100}
---
name: add
op: add
inputs:
  a: {dtype: int8, scale: 0.07, zero_point: 5, data: [-128, -40, 3, 77, 127]}
  b: {dtype: int8, scale: 0.02, zero_point: -11, data: [90, -128, 14, 127, -60]}
output: {dtype: int8, scale: 0.08, zero_point: 2}
---
name: unfilled
op: neg
inputs:
  x: [1.5, -0.0, .inf, .nan]
