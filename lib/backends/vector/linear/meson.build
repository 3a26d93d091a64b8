lib_sources += files(
  'vector_block.c', 'vector_floats.c', 'vector_multiply.c', 'vector_one.c', 'vector_pack.c',
  'vector_plan.c', 'vector_run.c',
)
