sources = files('coverage.c', 'kinds.c', 'options.c', 'recipes.c', 'two_bugs.c', 'warnings.c')
test('generate', executable('generate_tests', sources, dependencies: test_dep),
  kwargs: criterion_test,
)
