cli_sources += files(
  'board_case.c', 'board_params.c', 'channel.c', 'evidence.c', 'log_reader.c', 'serial_link.c',
)
