kernel_sources += files(
  'cast.c', 'compare.c', 'div.c', 'lanes.c', 'logistic.c', 'prelu.c', 'quotient.c', 'real.c',
  'requantize.c', 'squared_difference.c',
)
