lib_sources += files('parallel.c', 'run.c', 'status.c', 'version.c')

kernel_sources += files('base.c', 'bytes.c', 'scale_wide.c', 'soft_float.c')

prepare_sources += files(
  'activation.c', 'check.c', 'multiplier.c', 'planner.c', 'shape.c', 'tensor.c', 'window.c',
)
