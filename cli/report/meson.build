cli_sources += files(
  'console.c', 'error_plot.c', 'heat_map.c', 'html.c', 'json.c', 'junit.c', 'known_failures.c',
  'markup.c', 'record.c',
)
