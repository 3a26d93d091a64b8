/* The machine's FMA peak: chains that do not wait for each other, and touch no memory. */
#include "bench/harness.h"
#include <immintrin.h>
#include <karat/plan.h>

enum { CHAINS = 12, STEPS = 100000 };

#define RUN_CHAINS(vector, fma)                                                                    \
    vector sums[CHAINS] = {{0}};                                                                   \
    for (int step = 0; step < STEPS; step++) {                                                     \
        _Pragma("GCC unroll 12") for (int i = 0; i < CHAINS; i++) {                                \
            sums[i] = fma((vector){0} + 0.5F, (vector){0} + 0.25F, sums[i]);                       \
            __asm__ volatile("" : "+v"(sums[i]));                                                  \
        }                                                                                          \
    }

__attribute__((target("avx2,fma"))) static void chains_avx2(void) {
    RUN_CHAINS(__m256, _mm256_fmadd_ps)
}

__attribute__((target("avx512f"))) static void chains_avx512(void) {
    RUN_CHAINS(__m512, _mm512_fmadd_ps)
}

static void run_on_all_threads(void *wide) {
#pragma omp parallel
    (*(bool *)wide ? chains_avx512 : chains_avx2)();
}

double bench_fma_peak(void) {
    static double peak;
    const karat_isa isa = karat_isa_select(KARAT_ISA_BEST);
    if (peak == 0 && isa >= KARAT_ISA_AVX2) {
        bool wide = isa >= KARAT_ISA_AVX512;
        contender chains = {"peak", run_on_all_threads, &wide, 0};
        bench_race(&chains, 1);
        peak = 2e-9 * (wide ? 16 : 8) * CHAINS * STEPS * (double)bench_threads() / chains.seconds;
    }
    return peak;
}
