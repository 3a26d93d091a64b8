foreach example : ['subproject', 'c', 'cpp', 'numpy', 'bare_metal']
  test('example_' + example, find_program('run'), args: example, kwargs: script_test)
endforeach
