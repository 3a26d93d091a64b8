/*
 * Elementary functions in integers, with the bits of TFLite Micro's (docs/rounding.md).
 * Qm.n is an integer with m bits before the point, n behind it, and a sign.
 */
#ifndef KARAT_MATH_FIXED_POINT_H
#define KARAT_MATH_FIXED_POINT_H

#include "core/multiplier.h"

/* x * 2^bits, saturating, for 0 to 31 bits. */
KARAT_INLINE int32_t karat_shift_left_saturating(int32_t x, int32_t bits) {
    return karat_saturate_s32(x * ((int64_t)1 << bits));
}

/* As karat_scale, for a shift of any size. */
static inline int32_t karat_scale_far(int32_t x, karat_multiplier by, karat_requantize rule) {
    if (by.shift > 0) {
        return karat_multiply_q31(karat_shift_left_saturating(x, by.shift < 31 ? by.shift : 31),
                                  by.m);
    }
    return by.shift < -31 ? 0 : karat_scale(x, by, rule);
}

/* e^a for a in [-1/4, 0), in Q0.31: Taylor's series about -1/8, to the fourth power. */
KARAT_INLINE int32_t karat_exp_of_quarter(int32_t a) {
    enum { EXP_OF_MINUS_EIGHTH = 1895147668, ONE_THIRD = 715827883 };
    const int32_t x = a + (1 << 28);
    const int32_t square = karat_multiply_q31(x, x);
    const int32_t cube = karat_multiply_q31(square, x);
    /* Neither of these is negative, so rounding them is one sum and one shift. */
    const int32_t quarter_fourth = (karat_multiply_q31(square, square) + 2) >> 2;
    const int32_t higher = (karat_multiply_q31(quarter_fourth + cube, ONE_THIRD) + square + 1) >> 1;
    return EXP_OF_MINUS_EIGHTH + karat_multiply_q31(EXP_OF_MINUS_EIGHTH, x + higher);
}

/* In Q0.31, e^x for an x <= 0 that has 4 or 5 bits before its point. */
KARAT_INLINE int32_t karat_fixed_exp(int32_t x, int32_t integer_bits) {
    /* e^-1/4, e^-1/2, e^-1 and so on to e^-16. */
    static const int32_t powers[] = {1672461947, 1302514674, 790015084, 290630308,
                                     39332535,   720401,     242};
    if (x == 0) {
        return INT32_MAX;
    }
    const int32_t part = (int32_t)((uint32_t)x << integer_bits | 0xE0000000U);
    const int32_t quarters = ~x >> (29 - integer_bits);
    int32_t result = karat_exp_of_quarter(part);
#pragma GCC unroll 7
    for (size_t bit = 0; bit < KARAT_COUNT_OF(powers); bit++) {
        if ((quarters >> bit & 1) != 0) {
            result = karat_multiply_q31(result, powers[bit]);
        }
    }
    return result;
}

/* In Q2.29, 1 / x for a Q0.31 x from 1/2 to 1. */
KARAT_INLINE int32_t karat_fixed_inverse(int32_t x) {
    /* Three Newton steps from the line 48/17 - 32/17 x. Each waits for the last, so 1 less a
     * rounded product is one sum and one shift, and nothing is narrowed on the way. */
    enum { FIRST_GUESS = 1515870810, SLOPE = -1010580540 };
    const int64_t nudged_one = ((int64_t)1 << 60) + (1 << 30) - 1;
    int_fast32_t y = FIRST_GUESS + karat_multiply_q31(x, SLOPE);
#pragma GCC unroll 3
    for (int step = 0; step < 3; step++) {
        const int_fast32_t error = (int_fast32_t)((nudged_one + (int64_t)-x * y) >> 31);
        y += (int_fast32_t)(((int64_t)y * error + (1 << 30)) >> 31) * 4;
    }
    return (int32_t)y;
}

/* In Q0.31, 1 / 2x for a Q0.31 x from 1/2 to 1. */
KARAT_INLINE int32_t karat_fixed_half_inverse(int32_t x) {
    const int32_t inverse = karat_fixed_inverse(x);
    return inverse >= 1 << 30 ? INT32_MAX : inverse * 2;
}

/* (1 + x) / 2, for a Q0.31 x, where 1 is INT32_MAX. */
KARAT_INLINE int32_t karat_fixed_halfway_to_one(int32_t x) {
    return (x >> 1) + (1 << 30);
}

/* 1 / x, for an x from 1 to INT32_MAX. */
KARAT_INLINE karat_multiplier karat_fixed_reciprocal(uint32_t x) {
    const int32_t headroom = __builtin_clz(x);
    return (karat_multiplier){karat_fixed_half_inverse((int32_t)(x << (headroom - 1))),
                              headroom - 31};
}

/* 1 / sqrt(x). An x below 2 gives 1. */
karat_multiplier karat_fixed_inverse_sqrt(int32_t x);

/* In Q5.26, the logarithm of an x >= 1 with `integer_bits` before its point. */
int32_t karat_fixed_log(int32_t x, int32_t integer_bits);

#endif
