cli_sources += files('case.c', 'tensor.c')
