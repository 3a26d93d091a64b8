%YAML 1.1
---
op: slice
params: {start: [null], stop: [-1], step: [2]}
inputs: {x: [1, 2, 3]}
...
---
op: pad
params: {paddings: [[1, 0], [0, 1]], value: -.inf}
inputs:
  x:
    - &row [1, !!float 2]
    - *row
---
{"op": "concat", "params": {"axis": 0}, "inputs": {"x0": [true], "x1": [false]}}
---
op: reshape
params: {shape: [-1, 1]}
inputs: {x: {dtype: u8, data: [1, 2]}}
