sources = files('dump_log.c', 'profiler.c', 'qemu_port.c', 'release_1_0.c', 'state.c')
test('device', executable('device_tests', sources, dependencies: test_dep), kwargs: criterion_test)
