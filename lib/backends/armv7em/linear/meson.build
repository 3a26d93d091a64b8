lib_sources += files(
  'clamp.c', 'conv.c', 'dense.c', 'dense_f32.c', 'depthwise.c', 'format.c', 'layer.c', 'patches.c',
  'planes.c', 'planes_3x3.c', 'planes_any.c', 'transposed.c',
  'chains.S', 'gemm.S', 'gemv.S', 'strips.S', 'strips_3x3.S', 'widen.S',
)
