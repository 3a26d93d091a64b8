#include "backends/vector/table.h"

const karat_vector_loops karat_loops_avx2 = VECTOR_LOOPS(KARAT_ISA_AVX2, KARAT_ISA_PORTABLE);
