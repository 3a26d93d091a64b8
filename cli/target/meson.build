cli_sources += files(
  'board.c', 'call_folder.c', 'exec.c', 'harness_outcome.c', 'library.c', 'log.c', 'oracle.c',
  'outputs.c', 'target.c',
)
