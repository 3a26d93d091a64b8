lib_sources += files(
  'base.c', 'bytes.c', 'isa.c', 'parallel.c', 'plan.c', 'soft_float.c', 'status.c', 'version.c',
)

prepare_sources += files(
  'activation.c', 'check.c', 'multiplier.c', 'shape.c', 'tensor.c', 'window.c',
)
