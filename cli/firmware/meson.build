runner_script = files('runner.ld')
runner_args = [
  '-ffreestanding', '-ffunction-sections', '-fdata-sections',
  '-include', meson.project_source_root() / 'lib/core/freestanding.h',
]
runner_include = include_directories('..')

# An archive, so that runner.ld can tell the op table from the runner's own code.
runner_ops = static_library('runner_ops', op_table_sources,
  c_args: runner_args,
  include_directories: runner_include,
  dependencies: karat_dep,
  pic: false,
)

# Debian's clang has no run-time library for Cortex-M, so it borrows GCC's.
libgcc = '-lgcc'
if cc.get_id() == 'clang'
  libgcc = run_command('arm-none-eabi-gcc', get_option('c_args'), '-print-libgcc-file-name',
    check: true,
  ).stdout().strip()
endif

executable('karat-runner.elf',
  'machine.c', 'runner.c', 'stage.c', 'start.S', '../export/harness/karat_fence.c',
  c_args: runner_args,
  include_directories: runner_include,
  link_with: runner_ops,
  dependencies: karat_dep,
  link_args: ['-nostdlib', '-T', meson.current_source_dir() / 'runner.ld', '-Wl,--gc-sections', libgcc],
  link_depends: runner_script,
)
