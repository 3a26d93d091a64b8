cli_sources += files(
  'cut.c', 'dimensions.c', 'shrink.c', 'simplify.c',
)
