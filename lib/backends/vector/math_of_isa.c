#include "backends/vector/backends.h"
#include "math/loops.h"

#define MATH(isa, cpu_runs, math, loops, microkernels) [isa] = &(math),

const karat_math_loops *const karat_math_of_isa[KARAT_ISA_COUNT] = {[KARAT_ISA_PORTABLE] = NULL,
                                                                    KARAT_VECTOR_BACKENDS(MATH)};
