#include "backends/backend.h"
#include "backends/vector/loops.h"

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
const karat_vector_loops *karat_loops_of_isa[KARAT_ISA_COUNT];

static const karat_backend *best_within(karat_isa limit) {
    const karat_backend *backend = best;
    while (backend != NULL && !is_within(backend->isa, limit)) {
        backend = backend->base;
    }
    return backend != NULL ? backend : &karat_backend_portable;
}

/* The linker marks the ends of KARAT_VECTOR_KERNEL's section, if the program has such a kernel. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
extern __attribute__((weak, visibility("hidden"))) karat_kernel_names __start_karat_kernel_names[],
    __stop_karat_kernel_names[];
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* From the symbol, which stands in the place of KARAT_ISA_BEST. */
static void name_kernel(karat_kernel_names *kernel) {
    const char *const stem = kernel->on[0] + strlen("karat_");
    const size_t length = strlen(stem) - strlen("portable");
    for (karat_isa isa = 1; isa < KARAT_ISA_COUNT; isa++) {
        const karat_vector_loops *const loops = karat_loops_of_isa[isa];
        const char *const suffix = names[loops != NULL ? loops->isa : KARAT_ISA_PORTABLE];
        memcpy(kernel->on[isa], stem, length);
        memcpy(kernel->on[isa] + length, suffix, strlen(suffix) + 1);
    }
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
    for (karat_kernel_names *each = __start_karat_kernel_names; each != __stop_karat_kernel_names;
         each++) {
        name_kernel(each);
    }
}

karat_isa karat_isa_select(karat_isa limit) {
    return best_within(limit)->isa;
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
