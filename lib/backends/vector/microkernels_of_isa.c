#include "backends/backend.h"
#include "backends/vector/backends.h"

#define MICROKERNELS(isa, cpu_runs, math, loops, microkernels) [isa] = &(microkernels),

const struct karat_microkernels *const karat_microkernels_of_isa[KARAT_ISA_COUNT] = {
    [KARAT_ISA_PORTABLE] = NULL, KARAT_VECTOR_BACKENDS(MICROKERNELS)};
