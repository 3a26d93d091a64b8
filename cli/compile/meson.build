cli_sources += files(
  'arena.c', 'c_text.c', 'catalog.c', 'constants.c', 'folder.c', 'folder_save.c', 'fuse.c',
  'harness.c', 'layer.c', 'passes.c', 'placement.c', 'program.c', 'prune.c', 'template.c',
  'transposed.c', 'views.c', 'write_interface.c', 'write_layers.c', 'write_self_test.c',
)

compile_own_files = files(
  'firmware/board.h', 'firmware/cortex_m.c', 'firmware/cortex_m.ld', 'firmware/run.c',
  'firmware/string.c', 'runtime/karat_eabi.c', 'runtime/karat_prelude.h', 'templates/model.c.in',
  'templates/model.cmake.in', 'templates/model.h.in', 'templates/model.mk.in',
  'templates/model.self_test.c.in', 'templates/model.weights.h.in',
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
  c_args: [lib_args, '-Wno-overlength-strings'],
  include_directories: [lib_include, include_directories('..')],
))
