cli_sources += files(
  'blanks.c', 'diagnose.c', 'faults.c', 'fits.c', 'places.c', 'mismatch.c', 'values.c',
)
