cli_sources += files('common_cause.c', 'conditions.c', 'groups.c', 'sample.c', 'terms.c')
