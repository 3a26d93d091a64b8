cli_sources += files('adapters.c', 'cases.c')
cli_sources += custom_target(
  input: exported_files,
  output: 'embedded.c',
  command: [find_program('embed'), '@INPUT@'],
  capture: true,
)
