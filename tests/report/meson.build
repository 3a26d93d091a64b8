sources = files('files.c')
test('report', executable('report_tests', sources, dependencies: test_dep), kwargs: criterion_test)
