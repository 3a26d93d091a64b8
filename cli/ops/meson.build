# The CLI and the runner both build these.
op_table_sources = files(
  '../model/op.c', 'rows.c',
  'where/rows.c',
  'binary/rows.c',
  'unary/rows.c',
  'linear/rows.c',
  'pool/rows.c',
  'softmax/rows.c',
  'loss/rows.c',
  'reduce/rows.c',
  'layout/rows.c',
)
