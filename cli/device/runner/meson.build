# Debian's clang has no run-time library for Cortex-M, so it borrows GCC's.
libgcc = '-lgcc'
if cc.get_id() == 'clang'
  libgcc = run_command('arm-none-eabi-gcc', get_option('c_args'), '-print-libgcc-file-name',
    check: true,
  ).stdout().strip()
endif

runner_script = meson.current_source_dir() / '../qemu/karat_qemu.ld'
executable('karat-runner.elf',
  'runner.c', op_table_sources, '../qemu/karat_qemu.c', '../harness/karat_description.c',
  '../harness/karat_fence.c', '../harness/karat_frame.c', '../harness/karat_serial.c',
  '../harness/karat_trial.c',
  c_args: [
    '-ffreestanding', '-ffunction-sections', '-fdata-sections',
    '-include', meson.project_source_root() / 'lib/core/freestanding.h',
  ],
  include_directories: include_directories('../..', '../harness'),
  dependencies: karat_dep,
  link_args: [
    '-nostdlib', '-Wl,--gc-sections,--defsym=karat_stack_bytes=16K', '-T', runner_script, libgcc,
  ],
  link_depends: runner_script,
)
