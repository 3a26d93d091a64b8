cli_sources += files(
  'composite.c',
  'elementary.c', 'fixed.c', 'locate.c', 'math.c', 'oracle.c', 'real.c', 'reference.c',
  'resolved.c', 'resolved_fields.c', 'scaling.c', 'tolerance.c', 'validity.c',
)
