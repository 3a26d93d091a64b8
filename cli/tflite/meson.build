cli_sources += files(
  'flatbuffer.c', 'inputs.c', 'layers.c', 'map_elementwise.c', 'map_layers.c', 'map_layout.c',
  'map_slices.c', 'mapping.c', 'model.c', 'names.c',
)
