armv7em_sources += files(
  'accumulators.c', 'clamp.c', 'conv.c', 'conv_f32.c', 'conv_packed.c', 'conv_s4.c', 'dense.c',
  'dense_f32.c', 'dense_packed.c', 'dense_parts.c', 'dense_s4.c', 'depthwise_3x3.c',
  'depthwise_any.c', 'depthwise_direct.c', 'depthwise_f32.c', 'depthwise_s4.c', 'floats.c',
  'patches.c', 'phases.c', 'product.c', 'rows.c', 'rows_s4.c', 'tiles.c', 'transposed.c',
  'transposed_packed.c', 'windows.c',
  'dense_f32_loops.S', 'depthwise_3x3_loop.S', 'depthwise_any_loop.S', 'floats_loops.S', 'gemm.S',
  'gemm_packed.S', 'gemv.S', 'gemv_packed.S', 'gemv_s4.S', 'widen.S',
)

prepare_sources += files(
  'channels_plan.c', 'depthwise_plan.c', 'floats_plan.c', 'packed_plan.c', 'patches_plan.c',
  'plan.c', 'tiles_plan.c',
)
