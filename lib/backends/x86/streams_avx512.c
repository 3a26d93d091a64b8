#include "backends/vector/table.h"
#include "backends/x86/cpu.h"

const karat_vector_kernels karat_vector_kernels_avx512 = VECTOR_KERNELS;

const karat_backend karat_backend_avx512 = {
    .isa = KARAT_ISA_AVX512,
    .base = &karat_backend_avx2,
    .cpu_runs = karat_cpu_has_avx512,
    .linear = KARAT_AVX512_LINEAR,
};
