kernel_sources += files('loops.c', 'precise.c', 'wide.c')

lib_sources += files('scalars.c', 'threaded.c')

kernel_sources += files('circular.c', 'fixed_inverse_sqrt.c', 'fixed_log.c', 'sigmoid_q15.c')
