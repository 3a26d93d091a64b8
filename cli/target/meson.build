cli_sources += files(
  'exec.c', 'exec_files.c', 'exec_printed.c', 'library.c', 'log.c', 'oracle.c', 'outputs.c',
  'qemu.c', 'qemu_fault.c', 'serial.c', 'target.c', 'words.c',
)
