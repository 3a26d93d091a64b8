if not get_option('benchmarks').enabled()
  subdir_done()
endif

peers = [dependency('openblas'), dependency('gsl'), dependency('openmp')]
foreach name : ['XNNPACK', 'pthreadpool', 'dnnl', 'sleef', 'mvec']
  peers += cc.find_library(name)
endforeach

# For this machine's CPU, so that the compiler's own loops are the best it can make.
executable('karat-bench',
  files(run_command(list_files, meson.current_source_dir(), '*.c', check: true).stdout().split()),
  c_args: ['-march=native', '-O3'],
  include_directories: include_directories('..'),
  dependencies: [cli_dep, peers],
)
