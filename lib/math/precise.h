/* Slow answers of about 58 bits, where pairs of floats are not enough. Each takes fixed work. */
#ifndef KARAT_MATH_PRECISE_H
#define KARAT_MATH_PRECISE_H

#include <karat/api.h>

/* digamma is the derivative of lgamma, so they continue polygamma's orders downwards. */
enum { KARAT_LGAMMA_ORDER = -1 };

/* lgamma or polygamma, for an x below 0 that is not a pole. */
float karat_precise_gamma(int32_t order, float x);

/* Whether a^b rounds to infinity, for finite numbers and a > 0. */
bool karat_precise_pow_overflows(float a, float b);

/* n! is the sum of the parts, from 1/2 to 1, times 2 to the power returned. */
int32_t karat_precise_factorial(int32_t n, float parts[2]);

#endif
