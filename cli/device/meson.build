cli_sources += files(
  'channel.c', 'describe.c', 'dump_log.c', 'elf.c', 'emulator.c', 'link.c', 'log_reader.c',
  'params.c', 'profiler.c', 'serial_port.c', 'session.c', 'thumb.c',
)

# The CLI shares the frames and the hash. The rest is there for the tests and the fuzzers.
harness_sources = files(
  'harness/karat_description.c', 'harness/karat_fence.c', 'harness/karat_frame.c',
  'harness/karat_log.c', 'harness/karat_serial.c', 'harness/karat_trial.c',
)
cli_sources += harness_sources
exported_files = harness_sources + files(
  'harness/README.md', 'harness/karat_adapter.h', 'harness/karat_description.h',
  'harness/karat_fence.h', 'harness/karat_frame.h', 'harness/karat_harness.h',
  'harness/karat_probe.h', 'harness/karat_protocol.h', 'harness/karat_trial.h', 'harness/main.c',
  'qemu/karat_qemu.c', 'qemu/karat_qemu.ld', 'dump/karat_dump.c', 'dump/karat_dump.h',
  'cmsis_nn/karat_cmsis_nn.h',
)
foreach op : [
  'add', 'avg_pool2d', 'batch_matmul', 'clamp', 'concat', 'conv2d', 'depthwise_conv2d',
  'fully_connected', 'lstm', 'max_pool2d', 'maximum', 'minimum', 'mul', 'pad', 'reshape', 'sigmoid',
  'softmax', 'svdf', 'tanh', 'transpose', 'transpose_conv2d',
]
  exported_files += files('cmsis_nn/adapter_@0@.c'.format(op))
endforeach

# Never linked: it puts what only users build before the compiler's warnings and clang-tidy.
static_library('exported', 'harness/main.c', 'dump/karat_dump.c', override_options: ['c_std=c99'])
