/* Functions from MPFR, and those that it lacks. Any thread may call these. */
#ifndef CLI_ORACLE_MATH_H
#define CLI_ORACLE_MATH_H

#include "model/op.h"
#include <mpfr.h>

/* One of the two is set. */
typedef struct exact_function {
    int (*of_one)(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding);
    int (*of_two)(mpfr_ptr y, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t rounding);
} exact_function;

typedef struct exact_value {
    float rounded;  /* correctly */
    double precise; /* to measure a float's error against */
} exact_value;

exact_value evaluate_exactly(exact_function function, float a, float b);

int exact_sigmoid(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding);
int exact_lgamma(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding);
int exact_polygamma(mpfr_ptr y, mpfr_srcptr x, mpfr_srcptr n, mpfr_rnd_t rounding);

#endif
