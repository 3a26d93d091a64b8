kernel_sources += files('gather.c', 'inset.c', 'take.c')
