lib_sources += files('arrays.c')

prepare_sources += files('conv.c', 'fully_connected.c', 'linear.c')
prepare_sources += files(
  'accumulate.c', 'binary.c', 'call.c', 'convert.c', 'indexing.c', 'layout.c', 'loss.c', 'lstm.c',
  'map.c', 'matmul.c', 'pool.c', 'reduce.c', 'resize.c', 'softmax.c', 'svdf.c', 'unary.c', 'where.c',
)
