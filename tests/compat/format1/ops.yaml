# Every param and each of its words, and the ops that keys.yaml lacks.
op: where
inputs: {mask: [true, false], a: [1, 2], b: [3, 4]}
expect: [1, 4]
---
op: add
inputs: {a: [1, 2, 3], b: 2}
expect: [3, 4, 5]
---
op: mul
inputs: {a: [1, 2, 3], b: 2}
expect: [2, 4, 6]
---
op: div
inputs: {a: [1, 2, 3], b: 2}
expect: [0.5, 1, 1.5]
---
op: pow
inputs: {a: [1, 2, 3], b: 2}
expect: [1, 4, 9]
---
op: minimum
inputs: {a: [1, 2, 3], b: 2}
expect: [1, 2, 2]
---
op: maximum
inputs: {a: [1, 2, 3], b: 2}
expect: [2, 2, 3]
---
op: equal
inputs: {a: [1, 2, 3], b: 2}
expect: [false, true, false]
---
op: not_equal
inputs: {a: [1, 2, 3], b: 2}
expect: [true, false, true]
---
op: less_equal
inputs: {a: [1, 2, 3], b: 2}
expect: [true, true, false]
---
op: greater
inputs: {a: [1, 2, 3], b: 2}
expect: [false, false, true]
---
op: greater_equal
inputs: {a: [1, 2, 3], b: 2}
expect: [false, true, true]
---
op: add
params: {activation: none}
inputs: {a: [-8, 8], b: 0}
expect: [-8, 8]
---
op: add
params: {activation: relu}
inputs: {a: [-8, 8], b: 0}
expect: [0, 8]
---
op: add
params: {activation: relu6}
inputs: {a: [-8, 8], b: 0}
expect: [0, 6]
---
op: add
params: {activation: relu_n1_to_1}
inputs: {a: [-8, 8], b: 0}
expect: [-1, 1]
---
op: ceil
inputs: {x: 1.5}
expect: 2
---
op: floor
inputs: {x: 1.5}
expect: 1
---
op: sqrt
inputs: {x: 9}
expect: 3
---
op: log
inputs: {x: 1}
expect: 0
---
op: tanh
inputs: {x: 0}
expect: 0
---
op: sigmoid
inputs: {x: 0}
expect: 0.5
---
op: lgamma
inputs: {x: 2}
expect: 0
---
op: digamma
inputs: {x: 0}
expect: -.inf
---
op: log_softmax
inputs: {x: [7]}
expect: [0]
---
op: polygamma
params: {n: 1}
inputs: {x: 0}
expect: .inf
---
op: clamp
params: {min: 0, max: 6}
inputs: {x: [-1, 3, 9]}
expect: [0, 3, 6]
---
op: leaky_relu
params: {alpha: 0.25}
inputs: {x: [-2, 2]}
expect: [-0.5, 2]
---
op: softmax
params: {beta: 0}
inputs: {x: [1, 5]}
expect: [0.5, 0.5]
---
op: fully_connected
params: {transpose_weights: true, keep_dims: true}
inputs: {x: [[[1, 2]]], weights: [[1, 2], [3, 4]], bias: [0, 1]}
expect: [[[5, 12]]]
---
op: conv2d
params: {dilation: [1, 2], stride: 2, padding: valid}
inputs: {x: [[[[1], [2], [3]], [[4], [5], [6]]]], weights: [[[[1], [-1]]]]}
expect: [[[[-2]]]]
---
op: depthwise_conv2d
params: {padding: same}
inputs: {x: [[[[1], [2]]]], weights: [[[[1], [10]]]]}
expect: [[[[21], [2]]]]
---
op: transpose_conv2d
params: {output_size: [1, 3]}
inputs: {x: [[[[1], [2]]]], weights: [[[[1], [10]]]]}
expect: [[[[1], [12], [20]]]]
---
op: max_pool2d
params: {window: 2}
inputs: {x: [[[[1], [2], [3]], [[4], [5], [6]]]]}
expect: [[[[5], [6]]]]
---
op: avg_pool2d
params: {window: [2, 2], padding: [0, 0, 1, 0]}
inputs: {x: [[[[1], [2], [3]], [[4], [5], [6]]]]}
expect: [[[[2.5], [3], [4]]]]
---
op: nll_loss
params: {reduction: mean}
inputs: {x: [[-1, -2], [-3, -4]], target: {dtype: int32, data: [1, 0]}}
expect: 2.5
---
op: nll_loss
params: {reduction: sum}
inputs: {x: [[-1, -2], [-3, -4]], target: {dtype: int32, data: [1, 0]}}
expect: 5
---
op: nll_loss
params: {reduction: none}
inputs: {x: [[-1, -2], [-3, -4]], target: {dtype: int32, data: [1, 0]}}
expect: [2, 3]
---
op: sum
params: {axes: [1], keep_dims: true}
inputs: {x: [[1, 2], [3, 4]]}
expect: [[3], [7]]
---
op: mean
inputs: {x: [[1, 2], [3, 4]]}
expect: 2.5
---
op: channel_shuffle
params: {groups: 2, axis: 0}
inputs: {x: [0, 1, 2, 3]}
expect: [0, 2, 1, 3]
---
op: reshape
params: {shape: [-1]}
inputs: {x: [[1, 2], [3, 4]]}
expect: [1, 2, 3, 4]
---
op: transpose
params: {perm: [1, 0]}
inputs: {x: [[1, 2], [3, 4]]}
expect: [[1, 3], [2, 4]]
---
op: pad
params: {paddings: [[1, 2]], value: 9}
inputs: {x: [1]}
expect: [9, 1, 9, 9]
---
op: slice
params: {start: [1], stop: [null], step: [2]}
inputs: {x: [0, 1, 2, 3, 4]}
expect: [1, 3]
---
op: concat
params: {axis: 0}
inputs: {x0: [1, 2], x1: [3]}
expect: [1, 2, 3]
---
op: fully_connected
params: {requantize: double_rounding}
inputs:
  x: {dtype: int8, scale: 0.25, data: [[-10], [5], [10]]}
  weights: {dtype: int8, scale: 1, data: [[1]]}
output: {dtype: int8, scale: 1}
expect: {dtype: int8, shape: [3, 1], data: [-3, 2, 3]}
---
op: fully_connected
params: {requantize: single_rounding}
inputs:
  x: {dtype: int8, scale: 0.25, data: [[-10], [5], [10]]}
  weights: {dtype: int8, scale: 1, data: [[1]]}
output: {dtype: int8, scale: 1}
expect: {dtype: int8, shape: [3, 1], data: [-2, 1, 3]}
---
op: fully_connected
params: {requantize: float32}
inputs:
  x: {dtype: int8, scale: 0.25, data: [[-10], [5], [10]]}
  weights: {dtype: int8, scale: 1, data: [[1]]}
output: {dtype: int8, scale: 1}
expect: {dtype: int8, shape: [3, 1], data: [-2, 1, 2]}
---
op: fully_connected
params: {requantize: float64}
inputs:
  x: {dtype: int8, scale: 0.25, data: [[-10], [5], [10]]}
  weights: {dtype: int8, scale: 1, data: [[1]]}
output: {dtype: int8, scale: 1}
expect: {dtype: int8, shape: [3, 1], data: [-3, 1, 3]}
---
op: fully_connected
params: {requantize: dequantize}
inputs:
  x: {dtype: int8, scale: 0.25, data: [[-10], [5], [10]]}
  weights: {dtype: int8, scale: 1, data: [[1]]}
output: {dtype: int8, scale: 1}
expect: {dtype: int8, shape: [3, 1], data: [-3, 1, 3]}
---
op: fully_connected
params: {multiplier: 1073741824, shift: 2}
inputs:
  x: {dtype: int8, scale: 0.25, data: [[-10], [5], [10]]}
  weights: {dtype: int8, scale: 1, data: [[1]]}
output: {dtype: int8, scale: 1}
expect: {dtype: int8, shape: [3, 1], data: [-20, 10, 20]}
