lib_sources += files(
  'kernels.c', 'precise.c', 'scalars.c', 'threaded.c', 'wide.c',
)
