subdir('linear')
subdir('matrix')

armv7em_sources += files('arithmetic.c', 'mean.c', 'pool.c', 'quantize.c', 'rescale.c', 'select.c')
armv7em_sources += files('pairs.c')
