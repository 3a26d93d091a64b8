subdir('faults')
subdir('generate')
subdir('diagnose')
subdir('shrink')
subdir('groups')

cli_sources += files('integer_hint.c', 'judge.c', 'layers.c',  'suite_run.c')
