sources = files('calls.c', 'exhaustive.c', 'real_functions.c')
test('operators', executable('operators_tests', sources, dependencies: test_dep),
  kwargs: criterion_test,
)
