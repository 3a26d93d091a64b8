if not get_option('benchmarks').enabled()
  subdir_done()
endif

peers = [dependency('openblas'), dependency('gsl'), dependency('openmp')]
foreach name : ['XNNPACK', 'pthreadpool', 'dnnl', 'sleef', 'mvec']
  peers += cc.find_library(name)
endforeach

# For this machine's CPU, so that the compiler's own loops are the best it can make.
executable('karat-bench',
  files(
    'conv.c', 'dense.c', 'harness.c', 'math.c', 'models.c', 'models_layers.c', 'models_race.c',
    'peak.c', 'peers_onednn.c', 'peers_openblas.c', 'peers_work.c', 'peers_xnnpack.c',
    'softmax.c', 'stream_loops.c', 'stream_onednn.c', 'stream_race.c', 'stream_xnnpack.c',
    'streams.c', '../support/math_subject.c',
  ),
  c_args: ['-march=native', '-O3'],
  include_directories: include_directories('..'),
  dependencies: [cli_dep, peers],
)
