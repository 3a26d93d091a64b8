cli_sources += files('harness/karat_fence.c')
