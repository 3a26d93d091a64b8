test('docs', find_program('run'), protocol: 'tap', kwargs: script_test)
