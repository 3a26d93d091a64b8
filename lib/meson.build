here = meson.current_source_dir()
x86 = host_machine.cpu_family() == 'x86_64'
neon = host_machine.cpu_family() == 'aarch64'
armv7em = bare_metal and cc.get_define('__ARM_FEATURE_DSP') == '1'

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

lib_sources = files(run_command(list_files, here, 'core/*.c', 'ops/*.c', 'kernels/*.c', 'kernels/*/*.c', 'math/*.c', check: true).stdout().split())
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

if bare_metal
  karat_library = static_library('karat', lib_sources,
    c_args: lib_args + ['-include', 'core/freestanding.h'],
    include_directories: lib_include,
    pic: false,
    install: true,
  )
else
  # The JVM binding takes these same objects, so that it stands alone.
  karat_objects = static_library('karat_objects', lib_sources,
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
  import('pkgconfig').generate(
    name: 'karat',
    description: 'Tensor kernels with the same bits on Linux and Cortex-M',
    libraries: ['-L${libdir}', '-lkarat'],
  )
  if fs.exists('jni/meson.build')
    subdir('jni')
  endif
endif

karat_dep = declare_dependency(link_with: karat_library, include_directories: public_include)
meson.override_dependency('karat', karat_dep)
