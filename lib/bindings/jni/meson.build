want_jni = get_option('jni').disable_auto_if(meson.is_subproject() or meson.is_cross_build())
if not add_languages('java', required: want_jni, native: false)
  subdir_done()
endif
jni = dependency('jni', required: want_jni)
if not jni.found()
  subdir_done()
endif

# DiffKt copies this one file out of a jar, so it may need nothing but the C library. It calls
# only single-threaded loops, which leaves libgomp out. Its entry points have no callers in C.
ops_jni = shared_module('ops_jni', 'external.c', 'spread.c',
  c_args: lib_args + ['-D_GNU_SOURCE', '-fopenmp-simd', '-Wno-missing-prototypes'],
  include_directories: lib_include,
  dependencies: [jni.partial_dependency(compile_args: true, includes: true), dependency('threads')],
  link_with: karat_objects,
  link_args: ['-Wl,--exclude-libs,ALL', '-Wl,--as-needed', '-Wl,--gc-sections'],
  gnu_symbol_visibility: 'hidden',
  install: true,
)
bindings += ops_jni
