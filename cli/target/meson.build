cli_sources += files(
  'cycles.c', 'cycles_model.c', 'exec.c', 'exec_files.c', 'exec_printed.c', 'library.c', 'log.c',
  'oracle.c', 'outputs.c', 'qemu.c', 'qemu_fault.c', 'qemu_machine.c', 'serial.c', 'target.c',
  'words.c',
)
