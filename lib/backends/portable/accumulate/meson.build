kernel_sources += files('f32.c', 'real.c', 's8.c')
