sources = files(
  'base.c', 'board_link.c', 'cycles_model.c', 'format_numbers.c', 'format_specs.c',
  'format_tensors.c', 'format_writing.c', 'linear_draw.c', 'linear_layer.c', 'linear_paths.c',
  'linear_prepare.c', 'linear_values.c', 'math_accuracy.c', 'math_calls.c', 'oracle_scaling.c',
  'oracle_tolerance.c', 'stream_call.c', 'stream_draw.c', 'stream_elementwise.c',
  'stream_errors.c', 'stream_estimates.c', 'stream_layout.c', 'stream_paths.c', 'stream_sums.c',
  'model_tensors.c',
)
test('unit', executable('unit_tests', sources, dependencies: test_dep), kwargs: criterion_test)
