version: 1
note: |
  Two lines
  of text.
op: mean
params: {axes: [0], keep_dims: yes}
inputs: {x: {dtype: f16, data: [1, .nan]}}
output: float32
expect: [.nan]
tolerance: {ulp: 1, abs: 1e-5, rel: 0.5, bound: [0.1]}
---
op: clamp
params: {min: -3, max: 9007199254740993}
inputs: {x: {dtype: int64, data: [1]}}
