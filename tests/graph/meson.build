sources = files('import.c', 'models.c', 'quirks.c', 'run.c', 'whole.c')
test('graph', executable('graph_tests', sources, dependencies: test_dep), kwargs: criterion_test)
