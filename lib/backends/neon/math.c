#include "math/arrays.h"

const karat_math_kernels karat_math_neon = MATH_KERNELS;
