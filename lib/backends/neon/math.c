#include "math/arrays.h"

const karat_math_loops karat_math_neon = MATH_LOOPS;
