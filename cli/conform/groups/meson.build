cli_sources += files('clusters.c', 'conditions.c', 'groups.c', 'predicates.c', 'sample.c')
