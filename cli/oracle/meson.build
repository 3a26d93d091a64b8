cli_sources += files(
  'fixed.c', 'locate.c', 'math.c', 'oracle.c', 'real.c', 'reference.c', 'resolved.c',
  'resolved_fields.c', 'scaling.c', 'softmax.c', 'tolerance.c',
)
