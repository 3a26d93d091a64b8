#include "math/arrays.h"

const karat_math_kernels karat_math_avx512 = MATH_KERNELS;
