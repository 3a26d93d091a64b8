kernel_sources += files('kernels.c', 'precise.c', 'wide.c')

lib_sources += files('scalars.c', 'threaded.c')
