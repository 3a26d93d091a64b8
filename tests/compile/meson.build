compile_tests = executable('compile_tests',
  'arena.c', 'batch.c', 'boards.c', 'builder.c', 'command.c', 'passes.c', 'programs.c',
  'random_graph.c', 'shared_models.c',
  dependencies: test_dep,
)
test('compile', compile_tests, kwargs: criterion_test)
