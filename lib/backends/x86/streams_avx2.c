#include "backends/vector/table.h"

const karat_vector_kernels karat_vector_kernels_avx2 = VECTOR_KERNELS;
