#include "backends/vector/table.h"

static const karat_vector_loops loops = VECTOR_LOOPS(KARAT_ISA_NEON, karat_math_neon);

const karat_backend karat_backend_neon = {
    .isa = KARAT_ISA_NEON,
    .linear = KARAT_NEON_LINEAR,
    .loops = &loops,
};
