cli_sources += files('graph.c')
