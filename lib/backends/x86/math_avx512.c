#include "math/arrays.h"

const karat_math_loops karat_math_avx512 = MATH_LOOPS;
