cli_sources += files(
  'binary.c', 'draft.c', 'fit.c', 'generate.c', 'layout.c', 'linear.c', 'linear_recipes.c',
  'math.c', 'pool.c', 'random.c', 'reduce.c', 'rescale.c', 'softmax.c', 'steer.c', 'values.c',
  'where.c',
)
