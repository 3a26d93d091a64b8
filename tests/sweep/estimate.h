/* The math functions in double: quick enough for every float, and with a known error. */
#ifndef TESTS_SWEEP_ESTIMATE_H
#define TESTS_SWEEP_ESTIMATE_H

#include "support/math_subject.h"

/* The true value is within ESTIMATE_ERROR * scale. The scale exceeds it where terms cancel. */
typedef struct estimate {
    double value, scale;
} estimate;

#define ESTIMATE_ERROR 0x1p-44

void estimate_all(math_subject subject, const float *a, const float *b, estimate *y, size_t n);

#endif
