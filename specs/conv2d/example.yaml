# Four cells, a window of three and a stride of two need one cell of padding, which goes last.
# It holds real 0, the zero point. Less the zero point, x is 1, 2, 3, 4, so the outputs are
# 1*1 + 2*10 + 3*20 = 81 and 3*1 + 4*10 + 0*20 = 43.
name: conv2d/example_same_padding
op: conv2d
params: {stride: [1, 2], padding: same}
inputs:
  x: {dtype: int8, shape: [1, 1, 4, 1], scale: 1, zero_point: -100, data: [-99, -98, -97, -96]}
  weights: {dtype: int8, shape: [1, 1, 3, 1], scale: 1, data: [1, 10, 20]}
output: {dtype: int8, scale: 1}
expect: {dtype: int8, shape: [1, 1, 2, 1], data: [81, 43]}
