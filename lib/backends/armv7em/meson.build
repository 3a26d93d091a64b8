if armv7em
  subdir('linear')
endif

armv7em_sources += files('arithmetic.c', 'pool.c', 'product.c', 'select.c', 'tally.c')
