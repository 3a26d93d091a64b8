# Every key of a spec and of a tensor, every dtype and every type of file.
version: 1
name: npy_and_json
note: Paths are relative to this file.
op: neg
inputs: {x: files/v2_big_endian.npy}
expect: files/bare.json
---
op: neg
inputs: {x: files/v3_fortran_float64.npy}
expect: {version: 1, dtype: float32, shape: [2, 3], data: [-1, -2, -3, -4, -5, -6]}
---
op: convert
inputs: {x: {file: files/v1_int8.npy, scale: [0.5, 2], zero_point: [1, 4], axis: 0}}
output: {dtype: float16}
expect: {dtype: float16, data: [[0, 0.5, 1], [0, 2, 4]]}
---
op: convert
inputs: {x: {dtype: bfloat16, data: [[1, 1], [-2, 300]]}}
output: {dtype: uint8, scale: [0.5, 0.25], zero_point: [10, 20], axis: -1}
expect: {dtype: uint8, data: [[12, 24], [6, 255]]}
---
op: where_zeros
inputs:
  mask: {dtype: bit, shape: [2, 3], file: files/bits.bin}
  x: files/named.json
expect: {dtype: int16, data: [[1, 0, 0], [4, 0, 6]]}
---
op: neg
inputs: {x: files/specials.json}
expect: [.nan, -.inf, .inf, nan, -inf, inf, 0, -1.0e-45]
---
op: sub
inputs:
  a: &wide {dtype: int64, data: [9223372036854775807, 1.0]}
  b: {<<: *wide, data: [1, 0x10]}
expect: {dtype: int64, data: [9223372036854775806, -15]}
---
---
op: less
inputs: {a: {dtype: int32, data: [1, 2]}, b: {dtype: int32, data: 2}}
expect: [true, false]
---
op: abs
inputs: {x: {shape: [0, 2], data: []}}
expect: {shape: [0, 2], data: []}
---
# Each of these passes only through its tolerance.
{op: abs, inputs: {x: 1}, expect: 1.0000001, tolerance: {ulp: 1}}
---
{op: abs, inputs: {x: 100}, expect: 102, tolerance: {abs: 1, rel: 0.01}}
---
{op: abs, inputs: {x: [1, 2]}, expect: [1.25, 2], tolerance: {bound: files/bound.json}}
---
{name: no_expect, op: exp, inputs: {x: 1}}
