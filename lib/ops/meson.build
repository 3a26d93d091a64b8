lib_sources += files('arrays.c')

prepare_sources += files(
  'binary.c', 'conv.c', 'forms.c', 'fully_connected.c', 'layout.c', 'linear.c', 'loss.c',
  'pool.c', 'reduce.c', 'rescale.c', 'softmax.c', 'unary.c', 'where.c',
)
