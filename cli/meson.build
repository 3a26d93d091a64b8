want_cli = get_option('cli').disable_auto_if(meson.is_subproject() or meson.is_cross_build())
cli_needs = [
  dependency('yaml-0.1', required: want_cli),
  dependency('libcjson', required: want_cli),
  dependency('mpfr', required: want_cli),
]
have_cli = true
foreach need : cli_needs
  have_cli = have_cli and need.found()
endforeach
if not have_cli
  subdir_done()
endif

cli_needs += [karat_dep, dependency('threads'), cc.find_library('m')]
cli_args = ['-D_GNU_SOURCE']
cli_sources = op_table_sources + op_sources
subdir('util')
subdir('model')
subdir('format')
subdir('oracle')
subdir('conform')
subdir('report')
subdir('target')
subdir('device')
subdir('tflite')
subdir('graph')
subdir('compile')
subdir('cmd')
subdir('export')

# All but main(), so that tests can call it.
cli_library = static_library('karat_cli', cli_sources, c_args: cli_args, dependencies: cli_needs)
cli_dep = declare_dependency(
  link_with: cli_library,
  compile_args: cli_args,
  include_directories: include_directories('.'),
  dependencies: cli_needs,
)

karat_cli = executable('karat', 'main.c',
  dependencies: cli_dep,
  install: true,
  install_rpath: '$ORIGIN/..' / get_option('libdir'),
)

# Meson builds for one machine at a time, so each runner is a build of its own inside this one.
runners = []
want_firmware = get_option('firmware').disable_auto_if(meson.is_cross_build())
arm_gcc = find_program('arm-none-eabi-gcc', required: want_firmware, native: true)
if arm_gcc.found()
  foreach core : ['cortex-m4', 'cortex-m7']
    runners += custom_target(
      output: 'karat-runner-@0@.elf'.format(core),
      command: [find_program('../tools/cross-build'), core, meson.project_build_root() / core,
                '--runner', '@OUTPUT@'],
      build_always_stale: true,
      install: true,
      install_dir: get_option('datadir') / 'karat',
      install_mode: 'rw-r--r--',
    )
  endforeach
endif

man_page = []
if not meson.is_cross_build()
  man_page = custom_target(
    output: 'karat.1',
    command: [find_program('../tools/man-page'), karat_cli],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif

share = get_option('datadir')
install_data('completion.bash', rename: 'karat', install_dir: share / 'bash-completion/completions')
install_subdir('../specs/schema', install_dir: share / 'karat')
install_subdir('../docs', strip_directory: true, install_dir: share / 'doc/karat')

# All that is installed, without the tests.
alias_target('product', karat_cli, runners, man_page, bindings)
