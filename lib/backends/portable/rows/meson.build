kernel_sources += files(
  'byte_softmax.c', 'l2_f32.c', 'l2_real.c', 'l2_s8.c', 'rows.c', 'softmax_s16.c',
)
