/* Which instruction sets there are, and which of them this CPU runs. It links no kernel. */
#include "backends/vector/backends.h"
#include "core/planner.h"
#include "math/loops.h"

static const char *const names[KARAT_ISA_COUNT] = {
    [KARAT_ISA_BEST] = "best",
    [KARAT_ISA_PORTABLE] = "portable",
    [KARAT_ISA_ARMV7EM] = "armv7em",
    [KARAT_ISA_NEON] = "neon",
    [KARAT_ISA_AVX2] = "avx2",
    [KARAT_ISA_AVX512] = "avx512",
    [KARAT_ISA_AVX512_VNNI] = "avx512vnni",
};

const char *karat_isa_name(karat_isa isa) {
    return (size_t)isa < KARAT_ISA_COUNT ? names[isa] : NULL;
}

#if KARAT_HOSTED

#include <stdlib.h>
#include <strings.h>

/* A limit allows itself and those before it, whatever their numbers. */
static const karat_isa narrowest_first[KARAT_ISA_COUNT] = {
    KARAT_ISA_PORTABLE, KARAT_ISA_ARMV7EM,     KARAT_ISA_NEON, KARAT_ISA_AVX2,
    KARAT_ISA_AVX512,   KARAT_ISA_AVX512_VNNI, KARAT_ISA_BEST,
};

/* Written once, while the library loads: CPUID is slow under a hypervisor. */
karat_isa karat_best_within[KARAT_ISA_COUNT];

#define CPU_RUNS(isa, cpu_runs, math, loops, microkernels) [isa] = (cpu_runs),

__attribute__((constructor(KARAT_BEFORE_CALLERS))) static void find_best(void) {
    const bool runs[KARAT_ISA_COUNT] = {[KARAT_ISA_PORTABLE] = true,
                                        KARAT_VECTOR_BACKENDS(CPU_RUNS)};
    const char *const limit = getenv("KARAT_MAX_ISA");
    karat_isa best = KARAT_ISA_PORTABLE;
    bool allowed = true;
    for (size_t i = 0; i < KARAT_ISA_COUNT; i++) {
        const karat_isa isa = narrowest_first[i];
        best = allowed && runs[isa] ? isa : best;
        karat_best_within[isa] = best;
        allowed = allowed && (limit == NULL || strcasecmp(limit, names[isa]) != 0);
    }
}

karat_isa karat_isa_select(karat_isa limit) {
    if (limit < 0) {
        return KARAT_ISA_PORTABLE;
    }
    return karat_best_within[limit < KARAT_ISA_COUNT ? limit : KARAT_ISA_BEST];
}

bool karat_isa_is_bare(karat_isa isa) {
    return isa == KARAT_ISA_PORTABLE || isa == KARAT_ISA_ARMV7EM;
}

#else

karat_isa karat_isa_select(karat_isa limit) {
    return KARAT_HAVE_ARMV7EM && limit != KARAT_ISA_PORTABLE ? KARAT_ISA_ARMV7EM
                                                             : KARAT_ISA_PORTABLE;
}

#endif
