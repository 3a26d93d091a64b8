project('karat', 'c',
  version: '1.0.0',
  meson_version: '>=1.0.0',
  default_options: [
    'c_std=c11', 'warning_level=2', 'buildtype=debugoptimized', 'libdir=lib',
    'pkgconfig.relocatable=true',
  ],
)

cc = meson.get_compiler('c')
bare_metal = host_machine.system() == 'none'

# The same bits everywhere: the compiler may not fuse a multiply and an add by itself.
add_project_arguments('-ffp-contract=off', '-fno-math-errno', language: 'c')
add_project_arguments(
  '-Wconversion', '-Wno-sign-conversion', '-Wformat=2', '-Wmissing-prototypes', '-Wshadow',
  '-Wstrict-prototypes', '-Wundef', '-Wvla', '-Wwrite-strings',
  language: 'c',
)

subdir('include')
subdir('lib')
subdir('cli/ops')
if bare_metal
  if get_option('firmware').allowed()
    subdir('cli/device/runner')
  endif
else
  subdir('cli')
  subdir('tests')
endif
