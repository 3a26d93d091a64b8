# Files of format 1, which every release must keep reading. Add to them; never edit them.
test('format1', karat_cli,
  args: ['check', '--no-skips', meson.current_source_dir() / 'format1'],
  env: test_env,
)
