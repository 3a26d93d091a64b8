cli_sources += files('clusters.c', 'conditions.c', 'groups.c', 'sample.c', 'terms.c')
