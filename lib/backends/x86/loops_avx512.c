#include "backends/vector/table.h"

const karat_vector_loops karat_loops_avx512 = VECTOR_LOOPS(KARAT_ISA_AVX512, KARAT_ISA_AVX2);
