cli_sources += files(
  'cut.c', 'dimensions.c', 'likeness.c', 'shrink.c', 'simplify.c',
)
