foreach part : ['baseline', 'gate']
  test('abi_' + part, find_program('run'), args: part, kwargs: script_test)
endforeach
