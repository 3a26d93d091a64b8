lib_sources += files(
  'codec.c', 'fill.c',
  'layout/box.c', 'layout/concat.c', 'layout/pad.c', 'layout/view.c',
  'linear/planners.c', 'linear/portable.c', 'linear/portable_depthwise.c',
  'linear/portable_fixed.c', 'linear/portable_real.c', 'linear/requantize.c',
  'linear/vector_block.c', 'linear/vector_multiply.c', 'linear/vector_one.c',
  'linear/vector_pack.c', 'linear/vector_plan.c', 'linear/vector_run.c', 'linear/vector_strips.c',
  'map/fixed.c', 'map/integer.c', 'map/map_run.c', 'map/ports.c', 'map/real.c', 'map/select.c',
  'pool/pool_fixed.c', 'pool/pool_real.c', 'pool/window.c',
  'reduce/columns.c', 'reduce/reduce_fixed.c', 'reduce/reduce_real.c', 'reduce/rows.c',
  'softmax/fixed.c', 'softmax/real.c',
)

prepare_sources += files(
  'linear/constants.c', 'linear/geometry.c',
  'map/broadcast.c', 'map/map_prepare.c',
)
