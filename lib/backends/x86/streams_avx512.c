#include "backends/vector/table.h"
#include "backends/x86/cpu.h"

static const karat_vector_loops loops = VECTOR_LOOPS(KARAT_ISA_AVX512, karat_math_avx512);

const karat_backend karat_backend_avx512 = {
    .isa = KARAT_ISA_AVX512,
    .base = &karat_backend_avx2,
    .cpu_runs = karat_cpu_has_avx512,
    .linear = KARAT_AVX512_LINEAR,
    .loops = &loops,
};
