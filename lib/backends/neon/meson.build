lib_sources += files('linear.c', 'loops.c', 'math.c')
