kernel_sources += files(
  'bilinear_f32.c', 'bilinear_fixed.c', 'bilinear_real.c', 'bilinear_s8.c', 'nearest.c',
)
