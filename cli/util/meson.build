cli_sources += files(
  'cleanup.c', 'clock.c', 'file.c', 'options.c', 'overwrite.c', 'pool.c', 'problem.c', 'process.c',
  'random.c', 'utf8.c', 'words.c',
)
