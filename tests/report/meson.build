sources = files('files.c', 'tensor_text.c')
test('report', executable('report_tests', sources, dependencies: test_dep), kwargs: criterion_test)
