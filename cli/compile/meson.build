cli_sources += files(
  'arena.c', 'c_text.c', 'catalog.c', 'channels.c', 'constants.c', 'depthwise.c', 'folder.c',
  'folder_save.c', 'fuse.c', 'harness.c', 'layer.c', 'matmul.c', 'pads.c', 'passes.c',
  'placement.c', 'program.c', 'prune.c', 'template.c', 'transposed.c',
  'views.c', 'window.c', 'write_build.c',
  'write_header.c', 'write_layers.c', 'write_self_test.c',
)

compile_own_files = files(
  'firmware/cortex_m.c', 'firmware/cortex_m.ld', 'firmware/run.c', 'firmware/string.c',
  'runtime/karat_eabi.c', 'runtime/karat_prelude.h',
)
compile_catalog = custom_target(
  input: [compile_own_files, kernel_sources, armv7em_sources],
  output: 'catalog_tables.c',
  depfile: 'catalog_tables.d',
  depend_files: files('catalog/c_source.py', 'catalog/c_types.py', 'catalog/catalog.py'),
  command: [find_program('python3'), '-B', files('catalog/catalog.py'),
            meson.project_source_root(), '@OUTPUT@', '@DEPFILE@', '@INPUT@'],
)

# It measures the kernels' structs, so it alone in the CLI sees the library's own headers.
cli_needs += declare_dependency(link_with: static_library('karat_catalog', compile_catalog,
  c_args: lib_args,
  include_directories: [lib_include, include_directories('..')],
))
