cli_sources += files(
  'board_case.c', 'board_params.c', 'evidence.c', 'log_reader.c', 'serial_link.c',
)
