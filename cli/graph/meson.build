cli_sources += files('batch.c', 'feed.c', 'graph.c', 'layers.c', 'run.c', 'step.c')
