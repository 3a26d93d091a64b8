#include "backends/backend.h"
#include "backends/vector/loops.h"

static const char *const names[] = {
    [KARAT_ISA_BEST] = "best",
    [KARAT_ISA_PORTABLE] = "portable",
    [KARAT_ISA_ARMV7EM] = "armv7em",
    [KARAT_ISA_NEON] = "neon",
    [KARAT_ISA_AVX2] = "avx2",
    [KARAT_ISA_AVX512] = "avx512",
    [KARAT_ISA_AVX512_VNNI] = "avx512vnni",
};

const char *karat_isa_name(karat_isa isa) {
    return (size_t)isa < KARAT_COUNT_OF(names) ? names[isa] : NULL;
}

static bool is_within(karat_isa isa, karat_isa limit) {
    return limit == KARAT_ISA_BEST || isa <= limit;
}

#if KARAT_HOSTED

#include <stdlib.h>
#include <string.h>
#include <strings.h>

extern const karat_backend KARAT_WIDEST_BACKEND; /* NOLINT(readability-redundant-declaration) */

static const karat_backend *const bare_backends[] = {&karat_backend_portable,
                                                     &karat_backend_armv7em};

/* Written once, while the library loads: CPUID is slow under a hypervisor. */
static const karat_backend *best;
const karat_vector_loops *karat_loops_of_isa[KARAT_COUNT_OF(names)];

static const karat_backend *best_within(karat_isa limit) {
    const karat_backend *backend = best;
    while (backend != NULL && !is_within(backend->isa, limit)) {
        backend = backend->base;
    }
    return backend != NULL ? backend : &karat_backend_portable;
}

__attribute__((constructor)) static void find_best(void) {
    best = &KARAT_WIDEST_BACKEND;
    while (best != NULL && best->cpu_runs != NULL && !best->cpu_runs()) {
        best = best->base;
    }
    const char *limit = getenv("KARAT_MAX_ISA");
    for (karat_isa isa = 0; limit != NULL && karat_isa_name(isa) != NULL; isa++) {
        if (strcasecmp(limit, karat_isa_name(isa)) == 0) {
            best = best_within(isa);
        }
    }
    for (const karat_backend *each = best; each != NULL; each = each->base) {
        karat_loops_of_isa[each->isa] = KARAT_PICK(each->isa, loops, NULL);
    }
}

karat_isa karat_isa_select(karat_isa limit) {
    return best_within(limit)->isa;
}

const char *karat_vector_name(karat_isa isa) {
    return karat_loops_of_isa[isa] != NULL ? names[karat_loops_of_isa[isa]->isa] : NULL;
}

const karat_math_loops *karat_vector_math(karat_isa isa) {
    return KARAT_VECTOR_OR(isa, math, NULL);
}

karat_isa karat_isa_filled_by(karat_isa isa, size_t elements) {
    while (karat_loops_of_isa[isa] != NULL && karat_loops_of_isa[isa]->lanes > elements) {
        const karat_backend *const base = best_within(isa)->base;
        isa = base != NULL ? base->isa : KARAT_ISA_PORTABLE;
    }
    return isa;
}

static const karat_backend *bare_backend(karat_isa isa) {
    for (size_t i = 0; i < KARAT_COUNT_OF(bare_backends); i++) {
        if (bare_backends[i]->isa == isa) {
            return bare_backends[i];
        }
    }
    return NULL;
}

bool karat_backend_is_bare(karat_isa isa) {
    return bare_backend(isa) != NULL;
}

const karat_backend *karat_backend_with(karat_isa isa, size_t offset) {
    const karat_backend *backend = bare_backend(isa);
    for (backend = backend != NULL ? backend : best_within(isa);; backend = backend->base) {
        const void *entry = NULL;
        memcpy((void *)&entry, (const char *)backend + offset, sizeof entry);
        if (entry != NULL || backend->base == NULL) {
            return backend;
        }
    }
}

#else

karat_isa karat_isa_select(karat_isa limit) {
    return is_within(KARAT_WIDEST_BACKEND.isa, limit) ? KARAT_WIDEST_BACKEND.isa
                                                      : KARAT_ISA_PORTABLE;
}

#endif
