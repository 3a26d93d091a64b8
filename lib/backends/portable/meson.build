subdir('linear')

kernel_sources += files(
  'codec.c', 'fill.c', 'through_float.c',
  'accumulate/fixed.c', 'accumulate/real.c',
  'indexing/gather.c', 'indexing/inset.c', 'indexing/take.c',
  'layout/box.c', 'layout/concat.c', 'layout/pad.c', 'layout/pad_channels.c', 'layout/view.c',
  'map/cast.c', 'map/fixed.c', 'map/fixed_functions.c', 'map/functions.c', 'map/integer.c',
  'map/lookup.c', 'map/map_run.c', 'map/math.c', 'map/ports.c', 'map/quantize.c', 'map/real.c',
  'map/select.c',
  'matrix/loops.c', 'matrix/matmul_f32.c', 'matrix/matmul_fixed.c', 'matrix/matmul_run.c',
  'normalize/fixed.c', 'normalize/real.c',
  'pool/l2.c', 'pool/pool_fixed.c', 'pool/pool_real.c', 'pool/window.c',
  'recurrent/lstm_f32.c', 'recurrent/lstm_fixed.c', 'recurrent/lstm_gates.c',
  'recurrent/lstm_run.c', 'recurrent/svdf_f32.c', 'recurrent/svdf_run.c', 'recurrent/svdf_s8.c',
  'reduce/columns.c', 'reduce/extrema.c', 'reduce/reduce_fixed.c', 'reduce/reduce_real.c',
  'reduce/rows.c',
  'resize/bilinear_fixed.c', 'resize/bilinear_real.c', 'resize/nearest.c',
  'softmax/fixed.c', 'softmax/loss.c', 'softmax/real.c', 'softmax/s16.c', 'softmax/s8_variants.c',
)

prepare_sources += files('codec_plan.c', 'reduce/columns_plan.c')
