subdir('linear')

if not bare_metal
  lib_sources += files('loops_of_isa.c', 'math_of_isa.c', 'microkernels_of_isa.c')
endif
