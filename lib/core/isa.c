#include "core/config.h"
#include <karat/plan.h>

const char *karat_isa_name(karat_isa isa) {
    static const char *const names[] = {
        [KARAT_ISA_BEST] = "best",
        [KARAT_ISA_PORTABLE] = "portable",
        [KARAT_ISA_ARMV7EM] = "armv7em",
        [KARAT_ISA_NEON] = "neon",
        [KARAT_ISA_AVX2] = "avx2",
        [KARAT_ISA_AVX512] = "avx512",
        [KARAT_ISA_AVX512_VNNI] = "avx512vnni",
    };
    return (size_t)isa < KARAT_COUNT_OF(names) ? names[isa] : NULL;
}

#if KARAT_HOSTED

#include <stdlib.h>
#include <strings.h>

#if KARAT_HAVE_X86

#include <cpuid.h>

enum { LOWEST_VECTOR_ISA = KARAT_ISA_AVX2 };

/* The builtin also asks whether the operating system saves the wide registers. */
static karat_isa cpu_isa(void) {
    __builtin_cpu_init();
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    const bool f16c = __get_cpuid(1, &eax, &ebx, &ecx, &edx) && (ecx & bit_F16C) != 0;
    if (!f16c || !__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) {
        return KARAT_ISA_PORTABLE;
    }
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512dq") || !__builtin_cpu_supports("avx512vl")) {
        return KARAT_ISA_AVX2;
    }
    return __builtin_cpu_supports("avx512vnni") ? KARAT_ISA_AVX512_VNNI : KARAT_ISA_AVX512;
}

#else

enum { LOWEST_VECTOR_ISA = KARAT_ISA_NEON };

static karat_isa cpu_isa(void) {
    return KARAT_HAVE_NEON ? KARAT_ISA_NEON : KARAT_ISA_PORTABLE;
}

#endif

/* Written once, while the library loads: CPUID is slow under a hypervisor. */
static karat_isa best_isa = KARAT_ISA_PORTABLE;

karat_isa karat_isa_select(karat_isa limit) {
    if (limit == KARAT_ISA_BEST || limit >= best_isa) {
        return best_isa;
    }
    return limit >= LOWEST_VECTOR_ISA ? limit : KARAT_ISA_PORTABLE;
}

__attribute__((constructor)) static void find_best_isa(void) {
    best_isa = cpu_isa();
    const char *limit = getenv("KARAT_MAX_ISA");
    for (karat_isa isa = 0; limit != NULL && karat_isa_name(isa) != NULL; isa++) {
        if (strcasecmp(limit, karat_isa_name(isa)) == 0) {
            best_isa = karat_isa_select(isa);
        }
    }
}

#else

karat_isa karat_isa_select(karat_isa limit) {
    (void)limit;
    return KARAT_HAVE_ARMV7EM ? KARAT_ISA_ARMV7EM : KARAT_ISA_PORTABLE;
}

#endif
