subdir('linear')
subdir('matrix')
subdir('recurrent')
subdir('accumulate')
subdir('extrema')
subdir('functions')
subdir('indexing')
subdir('resize')
subdir('rows')

kernel_sources += files(
  'codec.c', 'fill.c', 'through_float.c',
  'layout/box.c', 'layout/concat.c', 'layout/pad.c', 'layout/pad_channels.c', 'layout/view.c',
  'map/fixed.c', 'map/integer.c', 'map/map_run.c', 'map/math.c', 'map/ports.c', 'map/real.c',
  'map/lookup.c', 'map/quantize.c', 'map/select.c',
  'pool/l2.c', 'pool/pool_fixed.c', 'pool/pool_real.c', 'pool/window.c',
  'reduce/columns.c', 'reduce/reduce_fixed.c', 'reduce/reduce_real.c', 'reduce/rows.c',
  'softmax/fixed.c', 'softmax/loss.c', 'softmax/real.c',
)

prepare_sources += files(
  'codec_plan.c', 'layout/layout.c', 'map/broadcast.c', 'map/map_prepare.c', 'reduce/reduce.c',
)
