/*
 * The vector backends of this build: for each, whether the CPU runs it, and what it overrides. Each
 * column becomes an array in an object of its own, so that a program links only those that it uses.
 */
#ifndef KARAT_VECTOR_BACKENDS_H
#define KARAT_VECTOR_BACKENDS_H

#include "core/config.h"
#include <karat/api.h>

#if KARAT_HAVE_X86
bool karat_cpu_has_avx2(void);
bool karat_cpu_has_avx512(void);
bool karat_cpu_has_vnni(void);

#define KARAT_VECTOR_BACKENDS(ROW)                                                                 \
    ROW(KARAT_ISA_AVX2, karat_cpu_has_avx2(), karat_math_avx2, karat_loops_avx2,                   \
        karat_microkernels_avx2)                                                                   \
    ROW(KARAT_ISA_AVX512, karat_cpu_has_avx512(), karat_math_avx512, karat_loops_avx512,           \
        karat_microkernels_avx512)                                                                 \
    ROW(KARAT_ISA_AVX512_VNNI, karat_cpu_has_vnni(), karat_math_avx512, karat_loops_avx512,        \
        karat_microkernels_vnni)
#elif KARAT_HAVE_NEON
#define KARAT_VECTOR_BACKENDS(ROW)                                                                 \
    ROW(KARAT_ISA_NEON, true, karat_math_neon, karat_loops_neon, karat_microkernels_neon)
#else
#define KARAT_VECTOR_BACKENDS(ROW)
#endif

/* Of constructors: in a static link, they run before those of the program. */
#define KARAT_BEFORE_CALLERS 101

#endif
