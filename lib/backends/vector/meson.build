subdir('linear')

lib_sources += files('loops_of_isa.c', 'math_of_isa.c', 'microkernels_of_isa.c')
