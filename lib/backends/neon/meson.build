lib_sources += files('linear.c', 'math.c', 'streams.c')
