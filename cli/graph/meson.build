cli_sources += files('batch.c', 'feed.c', 'graph.c', 'host.c', 'layers.c', 'step.c', 'steps.c')
