/* The machine's FMA peak: chains that do not wait for each other, and touch no memory. */
#include "bench/harness.h"
#include <immintrin.h>
#include <karat/plan.h>
#include <math.h>

enum { CHAINS = 12, STEPS = 100000 };

#define RUN_CHAINS(vector, fma)                                                                    \
    vector sums[CHAINS] = {{0}};                                                                   \
    for (int step = 0; step < STEPS; step++) {                                                     \
        _Pragma("GCC unroll 12") for (int i = 0; i < CHAINS; i++) {                                \
            sums[i] = fma((vector){0} + 0.5F, (vector){0} + 0.25F, sums[i]);                       \
            __asm__ volatile("" : "+v"(sums[i]));                                                  \
        }                                                                                          \
    }

__attribute__((target("avx2,fma"))) static void chains_avx2(void *context) {
    (void)context;
    RUN_CHAINS(__m256, _mm256_fmadd_ps)
}

__attribute__((target("avx512f"))) static void chains_avx512(void *context) {
    (void)context;
    RUN_CHAINS(__m512, _mm512_fmadd_ps)
}

double bench_fma_peak(void) {
    static double peak;
    const karat_isa isa = karat_isa_select(KARAT_ISA_BEST);
    if (isa >= KARAT_ISA_AVX2) {
        const bool wide = isa >= KARAT_ISA_AVX512;
        contender chains = {"peak", wide ? chains_avx512 : chains_avx2, NULL, 0};
        bench_race(&chains, 1);
        peak = fmax(peak, 2e-9 * (wide ? 16 : 8) * CHAINS * STEPS / chains.seconds);
    }
    return peak;
}
