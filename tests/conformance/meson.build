sources = files(
  'armv7em_cases.c', 'armv7em_layers.c', 'armv7em_streams.c', 'diagnosis_care.c',
  'diagnosis_rate.c', 'families.c', 'goldens.c', 'hurried_float.c', 'hurried_int8.c',
  'random_calls.c', 'random_refusals.c', 'validity.c',
)
test('conformance', executable('conformance_tests', sources, dependencies: test_dep),
  kwargs: criterion_test,
)
