test('installed', find_program('check'), kwargs: script_test)
