kernel_sources += files(
  'matmul_f32.c', 'matmul_fixed.c', 'matmul_run.c', 'times_f32.c', 'times_s8.c', 'times_s16.c',
)
