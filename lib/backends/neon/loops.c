#include "backends/vector/table.h"

const karat_vector_loops karat_loops_neon = VECTOR_LOOPS(KARAT_ISA_NEON, KARAT_ISA_PORTABLE);
