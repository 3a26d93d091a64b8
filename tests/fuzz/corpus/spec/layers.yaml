name: conv
op: conv2d
params: {stride: [1, 2], dilation: 1, padding: [0, 1, 0, 1], activation: relu, multiplier: 0x40000000, shift: [-1]}
inputs:
  x: &x {dtype: int8, scale: 0.5, shape: [1, 2, 2, 1], data: [1, 2, 3, 4]}
  weights: {<<: *x, scale: [0.25], axis: 0}
  bias: {dtype: int32, data: [7]}
output: {dtype: int8, scale: 1, zero_point: -1}
---
op: avg_pool2d
params: {window: 2, padding: same, requantize: single_rounding}
inputs: {x: [[[[1], [2]]]]}
---
op: transpose_conv2d
params: {output_size: [1, 2], stride: 2, padding: same}
inputs: {x: [[[[1]]]], weights: [[[[2]]]]}
