subdir('faults')
subdir('generate')
subdir('diagnose')
subdir('shrink')

cli_sources += files('compare.c', 'judge.c', 'suite_run.c')
