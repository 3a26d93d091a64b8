cli_sources += files('adapters.c', 'cases.c')

harness_files = files(
  'harness/README.md', 'harness/karat_adapter.h', 'harness/karat_description.c',
  'harness/karat_description.h', 'harness/karat_fence.c', 'harness/karat_fence.h',
  'harness/karat_frame.c', 'harness/karat_frame.h', 'harness/karat_harness.h',
  'harness/karat_log.c', 'harness/karat_protocol.h', 'harness/karat_serial.c',
  'harness/karat_trial.c', 'harness/karat_trial.h', 'harness/main.c',
)

# The CLI shares the frames and the hash. The rest is there for the tests and the fuzzers.
cli_sources += files(
  'harness/karat_description.c', 'harness/karat_fence.c', 'harness/karat_frame.c',
  'harness/karat_log.c', 'harness/karat_serial.c', 'harness/karat_trial.c',
)
cli_sources += custom_target(
  input: harness_files,
  output: 'embedded.c',
  command: [find_program('embed'), '@INPUT@'],
  capture: true,
)

# Never linked: it puts the users' main.c before the compiler's warnings and clang-tidy.
static_library('harness_main', 'harness/main.c', override_options: ['c_std=c99'])
