# The CLI and the runner both build these.
op_table_sources = files(
  '../model/op.c', 'rows.c',
  'where/rows.c',
  'binary/rows.c',
  'unary/rows.c',
  'linear/rows.c',
  'pool/rows.c',
  'softmax/rows.c',
  'loss/rows.c',
  'reduce/rows.c',
  'layout/rows.c',
  'matmul/rows.c',
  'recurrent/rows.c',
  'norm/rows.c',
  'extrema/rows.c',
  'accumulate/rows.c',
  'resize/rows.c',
  'indexing/rows.c',
)

# What only the CLI knows of the ops.
op_sources = files(
  'families.c', 'fixed_math.c', 'pieces.c',
  'where/definition.c', 'where/faults.c',
  'binary/definition.c', 'binary/faults.c', 'binary/fixed.c',
  'unary/definition.c', 'unary/faults.c', 'unary/fixed.c',
  'linear/definition.c', 'linear/faults.c',
  'pool/definition.c',
  'softmax/definition.c', 'softmax/faults.c', 'softmax/fixed.c',
  'loss/definition.c', 'loss/faults.c',
  'reduce/definition.c',
  'matmul/definition.c', 'matmul/faults.c',
  'recurrent/faults.c', 'recurrent/lstm.c', 'recurrent/svdf.c',
  'layout/definition.c', 'layout/faults.c',
  'norm/definition.c',
  'extrema/definition.c',
  'accumulate/definition.c',
  'resize/definition.c',
  'indexing/definition.c',
)

# How their cases are generated and shrunk.
op_sources += files(
  'recipes.c', 'shrinkers.c',
  'where/recipes.c',
  'binary/recipes.c',
  'unary/recipes.c', 'unary/rescale_recipes.c',
  'linear/recipes.c', 'linear/shrink.c', 'linear/steer.c', 'linear/values.c',
  'pool/recipes.c',
  'softmax/recipes.c',
  'loss/recipes.c', 'loss/shrink.c',
  'matmul/recipes.c',
  'recurrent/recipes.c',
  'reduce/recipes.c',
  'layout/recipes.c', 'layout/shrink.c',
)
