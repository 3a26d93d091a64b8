#include "backends/vector/table.h"
#include "backends/x86/cpu.h"

const karat_vector_kernels karat_vector_kernels_avx2 = VECTOR_KERNELS;

const karat_backend karat_backend_avx2 = {
    .isa = KARAT_ISA_AVX2,
    .cpu_runs = karat_cpu_has_avx2,
    .linear = KARAT_AVX2_LINEAR,
};
