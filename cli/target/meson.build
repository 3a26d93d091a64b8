cli_sources += files(
  'board.c', 'call_folder.c', 'exec.c', 'findings.c', 'library.c', 'log.c', 'oracle.c', 'outputs.c',
  'target.c',
)
