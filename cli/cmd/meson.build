cli_sources += files(
  'bench.c', 'check.c', 'diff.c', 'export.c', 'gen.c', 'import.c', 'ops.c', 'run.c', 'score.c',
  'shrink.c',
)
