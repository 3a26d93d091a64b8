lib_sources += files('cpu.c')

# Only these files get an instruction set's flags, so the rest runs on any x86-64.
avx2_args = ['-mavx2', '-mfma', '-mf16c']
avx512_args = avx2_args + ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl']
isas = {
  'avx2': [avx2_args, files('linear_avx2.c', 'loops_avx2.c', 'math_avx2.c')],
  'avx512': [avx512_args, files('linear_avx512.c', 'loops_avx512.c', 'math_avx512.c')],
  'vnni': [avx512_args + ['-mavx512vnni'], files('linear_vnni.c')],
}
foreach name, isa : isas
  isa_libraries += static_library('karat_' + name, isa[1],
    c_args: lib_args + isa[0],
    include_directories: lib_include,
    gnu_symbol_visibility: 'hidden',
  )
endforeach
