kernel_sources += files(
  'depthwise_f32.c', 'driver.c', 'f32.c', 'fixed.c', 'float_rules.c', 'real.c', 'taps.c',
  'transposed_runs.c',
)

prepare_sources += files('call.c', 'plan.c')
