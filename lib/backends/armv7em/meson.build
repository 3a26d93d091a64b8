subdir('linear')

lib_sources += files('arithmetic.c', 'pool.c', 'product.c', 'select.c', 'tally.c')
