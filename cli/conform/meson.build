cli_sources += files(
  'compare.c', 'diagnose.c', 'diagnose_faults.c', 'diagnose_fits.c', 'diagnose_places.c',
  'diagnose_scene.c', 'diagnose_values.c', 'judge.c', 'suite_run.c',
  'faults/accuracy.c', 'faults/bias.c', 'faults/fault.c', 'faults/geometry.c', 'faults/index.c',
  'faults/layout.c', 'faults/mask.c', 'faults/memory.c', 'faults/overflow.c', 'faults/padding.c',
  'faults/per_channel.c', 'faults/rounding.c', 'faults/saturation.c', 'faults/score.c',
  'faults/special_value.c', 'faults/tail.c', 'faults/unexplained.c', 'faults/unwritten.c',
  'faults/zero_point.c',
  'generate/binary.c', 'generate/draft.c', 'generate/fit.c', 'generate/generate.c',
  'generate/layout.c', 'generate/linear.c', 'generate/linear_recipes.c', 'generate/math.c',
  'generate/pool.c', 'generate/random.c', 'generate/reduce.c', 'generate/rescale.c',
  'generate/softmax.c', 'generate/steer.c', 'generate/values.c', 'generate/where.c',
  'shrink/cut.c', 'shrink/dimensions.c', 'shrink/shrink.c', 'shrink/simplify.c',
)
