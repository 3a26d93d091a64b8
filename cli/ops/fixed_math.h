/* The oracle's functions in fixed point (docs/rounding.md). Qm.n has n bits behind the point. */
#ifndef CLI_OPS_FIXED_MATH_H
#define CLI_OPS_FIXED_MATH_H

#include "oracle/scaling.h"

/* value * 2^bits, saturated to 32 bits. */
int32_t fixed_raised(int64_t value, int bits);

/* scaling_apply for a shift of any size. */
int32_t fixed_scaled(int64_t value, int32_t multiplier, int shift, karat_requantize rule);

/* The position of the highest set bit, from 0. */
int highest_bit(uint64_t value);

/* In Q0.31, exp(x) for an x <= 0 with 26 or 27 bits behind the point. */
int32_t fixed_exp(int32_t x, int fraction_bits);

/* In Q2.29, 2 / (1 + x) for a Q0.31 x from 0 to 1. */
int32_t fixed_two_over_one_plus(int32_t x);

/* In Q0.31, 2^highest_bit(x) / x. */
int32_t fixed_reciprocal(uint64_t x);

/* 1 / sqrt(x) as a multiplier and a shift. An x below 2 gives 1. */
scaling fixed_inverse_sqrt(int32_t x);

/* In Q5.26, the logarithm of an x >= 1 that has 19 bits behind the point. */
int32_t fixed_log(uint64_t x);

#endif
