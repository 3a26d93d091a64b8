sources = files(
  'files.c', 'groups.c', 'known_failures.c', 'layers.c', 'page.c', 'tensor_text.c', 'verdicts.c',
)
test('report', executable('report_tests', sources, dependencies: test_dep), kwargs: criterion_test)
