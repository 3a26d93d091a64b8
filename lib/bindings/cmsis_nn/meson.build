cmsis_nn_sources = files(
  'arithmetic.c', 'extremes.c', 'layout.c', 'lstm.c', 'matmul.c', 'plain.c', 'pool.c',
  'softmax.c', 'svdf.c',
)
subdir('linear')

# Each archive holds the library's objects too, and so stands alone.
foreach suffix, rule : {'': [], '_single_rounding': ['-DCMSIS_NN_USE_SINGLE_ROUNDING']}
  static_library('karat_cmsis_nn' + suffix, cmsis_nn_sources,
    c_args: lib_args + rule,
    include_directories: lib_include,
    link_whole: karat_library,
    pic: false,
    install: true,
  )
endforeach
