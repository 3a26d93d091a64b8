cli_sources += files(
  'clusters.c', 'common_cause.c', 'conditions.c', 'groups.c', 'sample.c', 'terms.c',
)
