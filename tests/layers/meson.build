# These build firmware, which no sanitizer sees.
if get_option('b_sanitize') == 'none'
  test('layers',
    executable('layers_tests', 'compiled.c', '../compile/batch.c', '../compile/builder.c',
      dependencies: test_dep,
    ),
    kwargs: criterion_test,
  )
  test('firmware_cmsis_nn_layers', find_program('firmware/run'), kwargs: script_test)
endif
