#include "backends/vector/table.h"
#include "backends/x86/cpu.h"

static const karat_vector_loops loops = VECTOR_LOOPS(KARAT_ISA_AVX2, karat_math_avx2);

const karat_backend karat_backend_avx2 = {
    .isa = KARAT_ISA_AVX2,
    .cpu_runs = karat_cpu_has_avx2,
    .linear = KARAT_AVX2_LINEAR,
    .loops = &loops,
};
