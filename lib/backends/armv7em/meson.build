subdir('linear')

armv7em_sources += files('arithmetic.c', 'pool.c', 'select.c')
