kernel_sources += files('any.c', 'f32.c', 's8.c')
