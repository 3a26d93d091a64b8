kernel_sources += files(
  'lstm_f32.c', 'lstm_gates.c', 'lstm_run.c', 'lstm_s8.c', 'lstm_s16.c',
  'svdf_f32.c', 'svdf_run.c', 'svdf_s8.c',
)
