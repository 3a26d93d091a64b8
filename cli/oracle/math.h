/* exp, log, tanh, sigmoid, pow and the gamma family, from MPFR. Any thread may call these. */
#ifndef CLI_ORACLE_MATH_H
#define CLI_ORACLE_MATH_H

#include "model/op.h"

/* The correctly rounded result. Only polygamma reads `order`, and only pow reads `b`. */
float oracle_math(op_id op, int32_t order, float a, float b);

/* The same as a double, to measure a float's error against. */
double oracle_math_double(op_id op, int32_t order, float a, float b);

#endif
