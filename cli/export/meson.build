harness_files = files(run_command(list_files, meson.current_source_dir(), 'harness/*', check: true).stdout().split())

# The CLI shares the frames and the hash. The rest is there for the tests and the fuzzers.
cli_sources += files(run_command(list_files, meson.current_source_dir(), 'harness/karat_*.c', check: true).stdout().split())
cli_sources += custom_target(
  input: harness_files,
  output: 'embedded.c',
  command: [find_program('embed'), '@INPUT@'],
  capture: true,
)

# Never linked: it puts the users' main.c before the compiler's warnings and clang-tidy.
static_library('harness_main', 'harness/main.c', override_options: ['c_std=c99'])
