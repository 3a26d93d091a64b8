cli_sources += files('channel.c', 'elf.c', 'emulator.c', 'profiler.c', 'thumb.c')
