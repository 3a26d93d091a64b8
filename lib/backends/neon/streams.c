#include "backends/vector/table.h"

const karat_vector_kernels karat_vector_kernels_neon = VECTOR_KERNELS;
