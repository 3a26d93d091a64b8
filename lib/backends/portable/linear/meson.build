kernel_sources += files(
  'conv_packed.c', 'depthwise_f32.c', 'depthwise_s8.c', 'driver.c', 'f32.c', 'fixed.c',
  'float_rules.c', 'lean.c', 'real.c', 'taps.c', 'transposed_runs.c',
)

prepare_sources += files('call.c', 'lean_plan.c', 'lower.c', 'overlap.c', 'plan.c')
