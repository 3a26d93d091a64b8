subdir('linear')

lib_sources += files(
  'codec.c', 'fill.c',
  'layout/box.c', 'layout/concat.c', 'layout/pad.c', 'layout/view.c',
  'map/fixed.c', 'map/integer.c', 'map/map_run.c', 'map/ports.c', 'map/real.c', 'map/select.c',
  'pool/pool_fixed.c', 'pool/pool_real.c', 'pool/window.c',
  'reduce/columns.c', 'reduce/reduce_fixed.c', 'reduce/reduce_real.c', 'reduce/rows.c',
  'softmax/fixed.c', 'softmax/real.c',
)

prepare_sources += files('map/broadcast.c', 'map/map_prepare.c')
