cli_sources += files(
  'diagnose.c', 'faults.c', 'fits.c', 'places.c', 'scene.c', 'values.c',
)
