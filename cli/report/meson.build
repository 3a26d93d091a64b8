cli_sources += files(
  'error_plot.c', 'heat_map.c', 'html.c', 'json.c', 'junit.c', 'progress.c', 'reporter.c',
  'text.c',
)
