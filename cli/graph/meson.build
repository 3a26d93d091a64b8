cli_sources += files('feed.c', 'graph.c', 'host.c', 'layers.c', 'step.c', 'steps.c')
