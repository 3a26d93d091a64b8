# A column and a row broadcast to a table.
name: add/example_broadcast
op: add
inputs:
  a: [[10], [20]]
  b: [1, 2, 3]
expect: [[11, 12, 13], [21, 22, 23]]
