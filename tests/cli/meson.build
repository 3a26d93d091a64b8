sources = files(
  'causes.c', 'check.c', 'cortex_m.c', 'diff.c', 'exec.c', 'exec_printed.c', 'export.c', 'gen.c',
  'gen_narrowing.c', 'ops.c', 'oracle.c', 'other_readers.c', 'run.c', 'score.c',
  'serial.c', 'shrink.c', 'shrink_faults.c',
)
test('cli', executable('cli_tests', sources, dependencies: test_dep), kwargs: criterion_test)
