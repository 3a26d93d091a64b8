/* The math functions as one kind of thing: to call, to draw inputs for and to measure. */
#ifndef TESTS_SUPPORT_MATH_SUBJECT_H
#define TESTS_SUPPORT_MATH_SUBJECT_H

#include "model/op.h"
#include "util/random.h"

#include <math.h>
#include <string.h>

typedef struct math_subject {
    op_id op;
    int32_t order; /* of polygamma */
} math_subject;

/* The library's array call and scalar call. Only pow reads b. */
void math_call_array(math_subject subject, const float *a, const float *b, float *y, size_t n);
float math_call_scalar(math_subject subject, float a, float b);

/* The oracle's value, before it is rounded to float32. */
double math_truth(math_subject subject, float a, float b);

/* Inputs from every binade, and more from where the function is hard. */
void math_draw(math_subject subject, rng *source, float *a, float *b, size_t n);

static inline float math_float_from_bits(uint32_t bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* The bits of x, with all NaNs alike. */
static inline uint32_t math_bits(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return isnan(x) ? 0x7FC00000U : bits;
}

/* How many float32 ULPs make 1, at the size of a finite value. */
static inline double math_ulps_per_unit(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const int64_t exponent = (int64_t)(bits >> 52 & 0x7FF) - 1023;
    bits = (uint64_t)(1023 + 23 - (exponent < -126 ? -126 : exponent)) << 52;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* In ULPs of the true value. A wrong infinity, NaN or sign of zero is infinitely far. */
static inline double math_error(float got, double truth) {
    const float rounded = (float)truth;
    if (!isfinite(rounded) || !isfinite(got) || (got == 0 && rounded == 0)) {
        if (math_bits(got) != math_bits(rounded)) {
            return INFINITY;
        }
        if (got != 0) {
            return 0;
        }
    }
    return fabs(got - truth) * math_ulps_per_unit(truth);
}

#endif
