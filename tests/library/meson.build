test('library',
  executable('library_tests', 'calls.c', 'plans.c',
    dependencies: test_dep,
    include_directories: lib_include,
  ),
  kwargs: criterion_test,
)

# The backends' tables are read by the optimizer.
if get_option('b_sanitize') == 'none' and get_option('optimization') != '0'
  test('static_link', find_program('static_link'), kwargs: script_test)
endif

# These build firmware, which no sanitizer sees.
if get_option('b_sanitize') == 'none'
  test('firmware_max_isa', find_program('firmware/run'), kwargs: script_test)
  foreach rule : ['double_rounding', 'single_rounding']
    test('cmsis_nn_' + rule, find_program('cmsis_nn/run'), args: rule, kwargs: script_test)
  endforeach
endif
