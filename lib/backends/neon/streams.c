#include "backends/vector/table.h"
#include "core/backend.h"

const karat_vector_kernels karat_vector_kernels_neon = VECTOR_KERNELS;

const karat_backend karat_backend_neon = {
    .isa = KARAT_ISA_NEON,
    .linear = KARAT_NEON_LINEAR,
};
