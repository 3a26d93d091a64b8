# This builds firmware, which no sanitizer sees.
if get_option('b_sanitize') == 'none'
  test('firmware_cmsis_nn_layers', find_program('firmware/run'), kwargs: script_test)
endif
