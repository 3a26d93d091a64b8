cli_sources += files('case.c', 'compare.c', 'tensor.c')
