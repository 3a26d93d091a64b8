cli_sources += files(
  'cases.c', 'common.c', 'coverage.c', 'cross.c', 'draft.c', 'features.c', 'fit.c', 'generate.c', 'holds.c',
  'scope.c', 'sweep.c', 'values.c', 'weakness.c', 'wild.c', 'window.c',
)
