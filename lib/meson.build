here = meson.current_source_dir()
simd = get_option('simd').allowed()
x86 = simd and host_machine.cpu_family() == 'x86_64'
neon = simd and host_machine.cpu_family() == 'aarch64'
armv7em = simd and bare_metal and cc.get_define('__ARM_FEATURE_DSP') == '1'

openmp = dependency('openmp', required: get_option('openmp').disable_auto_if(bare_metal))

lib_include = [public_include, include_directories('.')]
lib_args = [
  '-Wdouble-promotion',
  '-DKARAT_HOSTED=@0@'.format((not bare_metal).to_int()),
  '-DKARAT_HAVE_X86=@0@'.format(x86.to_int()),
  '-DKARAT_HAVE_NEON=@0@'.format(neon.to_int()),
  '-DKARAT_HAVE_ARMV7EM=@0@'.format(armv7em.to_int()),
]
if bare_metal
  lib_args += ['-ffreestanding', '-ffunction-sections', '-fdata-sections']
endif
# With a sanitizer's checks in every copy, inlined and unrolled kernels take minutes to compile.
if get_option('b_sanitize') != 'none'
  lib_args += '-Dalways_inline=unused'
  if cc.get_id() == 'clang'
    lib_args += ['-mllvm', '-pragma-unroll-threshold=0', '-Wno-pass-failed']
  endif
endif

# These run only while a call is prepared, so firmware gets them small rather than fast.
prepare_names = [
  'core/activation.c', 'core/check.c', 'core/multiplier.c', 'core/shape.c', 'core/tensor.c',
  'core/window.c', 'kernels/linear/constants.c', 'kernels/linear/geometry.c',
  'kernels/map/broadcast.c', 'kernels/map/map_prepare.c',
]
prepare_sources = []
lib_sources = []
foreach name : run_command(list_files, here, 'core/*.c', 'ops/*.c', 'kernels/*.c', 'kernels/*/*.c', 'math/*.c', check: true).stdout().split()
  if name in prepare_names or (name.startswith('ops/') and name not in ['ops/arrays.c', 'ops/where.c'])
    prepare_sources += files(name)
  else
    lib_sources += files(name)
  endif
endforeach
if neon
  lib_sources += files(run_command(list_files, here, 'neon/*.c', check: true).stdout().split())
endif
if armv7em
  lib_sources += files(run_command(list_files, here, 'armv7em/*.c', 'armv7em/*.S', check: true).stdout().split())
endif

# Only these files get an instruction set's flags, so the rest runs on any x86-64.
isa_libraries = []
if x86
  avx2_args = ['-mavx2', '-mfma', '-mf16c']
  avx512_args = avx2_args + ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl']
  foreach isa, args : {'avx2': avx2_args, 'avx512': avx512_args, 'vnni': avx512_args + ['-mavx512vnni']}
    sources = files(run_command(list_files, here, 'x86/*_' + isa + '.c', check: true).stdout().split())
    if sources.length() > 0
      isa_libraries += static_library('karat_' + isa, sources,
        c_args: lib_args + args,
        include_directories: lib_include,
        gnu_symbol_visibility: 'hidden',
      )
    endif
  endforeach
endif

bindings = []
if bare_metal
  lib_args += ['-include', 'core/freestanding.h']
  prepare_library = static_library('karat_prepare', prepare_sources,
    c_args: lib_args,
    include_directories: lib_include,
    override_options: get_option('optimization') in ['0', 'g'] ? [] : ['optimization=s'],
    pic: false,
  )
  karat_library = static_library('karat', lib_sources,
    c_args: lib_args,
    include_directories: lib_include,
    link_whole: prepare_library,
    pic: false,
    install: true,
  )
else
  # The JVM binding takes these same objects, so that it stands alone.
  karat_objects = static_library('karat_objects', prepare_sources, lib_sources,
    c_args: lib_args,
    include_directories: lib_include,
    dependencies: openmp,
    link_whole: isa_libraries,
    gnu_symbol_visibility: 'hidden',
  )
  karat_library = shared_library('karat',
    link_whole: karat_objects,
    dependencies: openmp,
    version: meson.project_version(),
    install: true,
  )
  subdir('jni')
endif

import('pkgconfig').generate(
  name: 'karat',
  description: 'Tensor kernels with the same bits on Linux and Cortex-M',
  libraries: ['-L${libdir}', '-lkarat'],
)

karat_dep = declare_dependency(link_with: karat_library, include_directories: public_include)
meson.override_dependency('karat', karat_dep)
