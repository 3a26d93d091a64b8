sources = files('import.c', 'models.c')
test('graph', executable('graph_tests', sources, dependencies: test_dep), kwargs: criterion_test)
