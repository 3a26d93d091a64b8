cmsis_nn_sources += files(
  'conv.c', 'conv_direct.c', 'dense.c', 'depthwise.c', 'depthwise_direct.c', 'layer.c', 'outputs.c',
  'transposed.c', 'window.c',
  'pairs.S', 'short_rows.S',
)
