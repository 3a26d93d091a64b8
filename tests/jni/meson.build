# A JVM cannot load a library that was built with a sanitizer.
if is_variable('ops_jni') and get_option('b_sanitize') == 'none'
  test('jni', find_program('run'), args: ops_jni, timeout: 300)
endif
