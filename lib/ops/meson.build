lib_sources += files('arrays.c')

prepare_sources += files(
  'binary.c', 'conv.c', 'forms.c', 'fully_connected.c', 'layout.c', 'linear.c', 'loss.c',
  'pool.c', 'reduce.c', 'rescale.c', 'softmax.c', 'unary.c', 'where.c',
)
prepare_sources += files(
  'accumulate.c', 'cast.c', 'fixed_functions.c', 'fixed_pairs.c', 'indexing.c', 'resize.c',
  'rows.c', 'through_float.c',
)

prepare_sources += files('lstm.c', 'matmul.c', 'svdf.c')
