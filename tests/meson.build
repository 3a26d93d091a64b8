want_tests = get_option('tests').disable_auto_if(meson.is_subproject() or meson.is_cross_build())
want_tests = want_tests.require(have_cli, error_message: 'the tests need the CLI')
criterion = dependency('criterion', required: want_tests)
if not criterion.found()
  subdir_done()
endif

test_support = static_library('test_support',
  'support/guarded.c', 'support/math_subject.c', 'support/shell.c',
  c_args: [
    '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
  ],
  dependencies: [cli_dep, criterion],
)
test_dep = declare_dependency(
  link_with: test_support,
  include_directories: include_directories('.'),
  dependencies: [cli_dep, criterion],
)

# Criterion lets leaks and undefined behaviour pass unless they abort.
test_env = environment({
  'ASAN_OPTIONS': 'abort_on_error=1',
  'UBSAN_OPTIONS': 'halt_on_error=1:abort_on_error=1:print_stacktrace=1',
})

# Give one program's suites the same .timeout: Criterion 2.4 leaks when they differ.
criterion_test = {'env': test_env, 'depends': [karat_cli, runners], 'timeout': 900}
script_test = {
  'env': {'SOURCE': meson.project_source_root(), 'BUILD': meson.project_build_root()},
  'depends': [karat_cli, runners, man_page, bindings],
  'timeout': 900,
}

subdir('unit')
subdir('conformance')
subdir('cli')
subdir('library')
subdir('layers')
subdir('operators')
subdir('generate')
subdir('report')
subdir('device')
subdir('graph')
subdir('compile')
subdir('bench')
subdir('compat')
subdir('fuzz')
subdir('jni')
subdir('sweep')

# These use the library from other programs, which a sanitizer's build does not allow, or
# spend their time in other libraries.
if get_option('b_sanitize') == 'none'
  subdir('abi')
  subdir('docs')
  subdir('examples')
  subdir('install')
  subdir('peers')
endif
