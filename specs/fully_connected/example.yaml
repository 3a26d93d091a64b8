# y = relu(x * weights + bias). The second output is 1*2 + 2*-1 + 3*-2 + 1 = -5, which relu cuts.
name: fully_connected/example_float32
op: fully_connected
params: {activation: relu}
inputs:
  x: [[1, 2, 3]]
  weights: [[1, 2], [0, -1], [0.5, -2]]
  bias: [0.25, 1]
expect: [[2.75, 0]]
---
# The accumulators are (x - 1) * weights = 2, 6, -2 and -6, and the multiplier is 0.5 * 0.5 / 1.
# That gives the ties 0.5, 1.5, -0.5 and -1.5, which the default rule rounds away from zero.
name: fully_connected/example_int8_ties
op: fully_connected
inputs:
  x: {dtype: int8, scale: 0.5, zero_point: 1, data: [[3]]}
  weights: {dtype: int8, scale: 0.5, data: [[1, 3, -1, -3]]}
output: {dtype: int8, scale: 1, zero_point: 10}
expect: {dtype: int8, data: [[11, 12, 9, 8]]}
