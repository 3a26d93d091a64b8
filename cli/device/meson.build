cli_sources += files(
  'channel.c', 'describe.c', 'elf.c', 'emulator.c', 'link.c', 'log_reader.c', 'params.c',
  'profiler.c', 'serial_port.c', 'session.c', 'thumb.c',
)

# The CLI shares the frames and the hash. The rest is there for the tests and the fuzzers.
harness_sources = files(
  'harness/karat_description.c', 'harness/karat_fence.c', 'harness/karat_frame.c',
  'harness/karat_log.c', 'harness/karat_serial.c', 'harness/karat_trial.c',
)
cli_sources += harness_sources
harness_files = harness_sources + files(
  'harness/README.md', 'harness/karat_adapter.h', 'harness/karat_description.h',
  'harness/karat_fence.h', 'harness/karat_frame.h', 'harness/karat_harness.h',
  'harness/karat_protocol.h', 'harness/karat_trial.h', 'harness/main.c',
)

# Never linked: it puts the users' main.c before the compiler's warnings and clang-tidy.
static_library('harness_main', 'harness/main.c', override_options: ['c_std=c99'])
