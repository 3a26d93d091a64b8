armv7em_sources += files(
  'lstm.c', 'lstm_packed.c', 'matmul.c', 'svdf.c', 'svdf_packed.c', 'svdf_slide.c',
)
