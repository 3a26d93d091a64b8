cli_sources += files(
  'bench.c', 'bench_model.c', 'check.c', 'compile.c',
  'diff.c', 'export.c', 'gen.c', 'import.c', 'ops.c', 'run.c', 'score.c',
  'shrink.c',
)
