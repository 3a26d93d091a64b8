cli_sources += files(
  'accuracy.c', 'bias.c', 'fault.c', 'geometry.c', 'index.c', 'kinds.c', 'layout.c', 'mask.c',
  'memory.c', 'overflow.c', 'padding.c', 'per_channel.c', 'rounding.c', 'saturation.c', 'score.c',
  'special_value.c', 'tail.c', 'unexplained.c', 'unwritten.c', 'zero_point.c',
)
