cli_sources += files(
  'board.c', 'exec.c', 'exec_files.c', 'exec_printed.c', 'findings.c', 'findings_memory.c',
  'library.c', 'log.c', 'open.c', 'oracle.c', 'outputs.c', 'target.c', 'words.c',
)
