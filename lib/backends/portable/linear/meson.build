lib_sources += files(
  'planners.c', 'portable.c', 'portable_depthwise.c', 'portable_fixed.c', 'portable_real.c',
  'requantize.c',
)

prepare_sources += files('constants.c', 'geometry.c')
