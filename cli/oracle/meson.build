cli_sources += files(
  'elementary.c', 'fixed.c', 'load.c', 'math.c', 'oracle.c', 'real.c', 'reference.c',
  'resolved.c', 'resolved_fields.c', 'scaling.c', 'tolerance.c', 'validity.c',
)
