# A mask is true only above 0, so not at NaN. The side that is not taken has no effect.
name: where/example_predicate
op: where
inputs:
  mask: [2, 0, -1, .nan]
  a: [1, .inf, .nan, 4]
  b: [10, 20, 30, 40]
expect: [1, 20, 30, 40]
