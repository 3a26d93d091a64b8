if not get_option('benchmarks').enabled()
  subdir_done()
endif

executable('math_sweep', 'math_sweep.c', 'estimate.c', '../support/math_subject.c',
  include_directories: include_directories('..'),
  dependencies: cli_dep,
)
