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

lib_sources = []
# The kernels that `karat compile` may copy: those for any core, and those for ARMv7E-M.
kernel_sources = []
armv7em_sources = []
# These run only while a call is prepared, so firmware gets them small rather than fast.
# They are optimized in every build, so that the compiler resolves the backend's table.
prepare_sources = []
isa_libraries = []
subdir('core')
subdir('ops')
lib_sources += files('backends/isa.c')
subdir('backends/portable')
subdir('backends/armv7em')
subdir('math')
lib_sources += kernel_sources
if not bare_metal
  subdir('backends/vector')
endif
if x86
  subdir('backends/x86')
elif neon
  subdir('backends/neon')
elif armv7em
  lib_sources += armv7em_sources
endif

bindings = []
if bare_metal
  lib_args += ['-include', 'core/freestanding.h']
  # Inlined into their caller, the planners of all dtypes would share one large stack frame.
  prepare_library = static_library('karat_prepare', prepare_sources,
    c_args: lib_args + cc.get_supported_arguments('-fconserve-stack'),
    include_directories: lib_include,
    override_options: ['optimization=s'],
    pic: false,
  )
  karat_library = static_library('karat', lib_sources,
    c_args: lib_args,
    include_directories: lib_include,
    link_whole: prepare_library,
    pic: false,
    install: true,
  )
  if armv7em
    subdir('bindings/cmsis_nn')
  endif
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
  subdir('bindings/jni')
endif

import('pkgconfig').generate(
  name: 'karat',
  description: 'Tensor kernels with the same bits on Linux and Cortex-M',
  libraries: ['-L${libdir}', '-lkarat'],
)

karat_dep = declare_dependency(link_with: karat_library, include_directories: public_include)
meson.override_dependency('karat', karat_dep)
