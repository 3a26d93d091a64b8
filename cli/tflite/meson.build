cli_sources += files(
  'flatbuffer.c', 'map_elementwise.c', 'map_layers.c', 'map_layout.c', 'map_reductions.c',
  'map_scales.c', 'map_slices.c', 'map_state.c', 'mapping.c', 'model.c', 'names.c', 'operators.c',
  'tflite.c',
)
