sources = files('profiler.c')
test('device', executable('device_tests', sources, dependencies: test_dep), kwargs: criterion_test)
