/* The two integer rules: a real factor as m * 2^(s - 31), and scaling by it. */
#ifndef KARAT_CORE_MULTIPLIER_H
#define KARAT_CORE_MULTIPLIER_H

#include "core/config.h"
#include <karat/quantize.h>

typedef struct karat_multiplier {
    int32_t m;
    int32_t shift;
} karat_multiplier;

/*
 * The multiplier for a * b / c in float64, found in integers so that firmware links no double
 * arithmetic. a and b are at least 0 and c is above 0. For a factor that was worked out in float32,
 * pass it with b = c = 1. KARAT_ERROR_MULTIPLIER if it is not finite or the shift is above 30.
 */
karat_status karat_multiplier_from_ratio(float a, float b, float c, karat_multiplier *multiplier);

KARAT_INLINE bool karat_is_half(karat_multiplier by) {
    return by.shift == 0 && by.m == 1 << 30;
}

KARAT_INLINE int32_t karat_saturate_s32(int64_t x) {
    if (x > INT32_MAX) {
        return INT32_MAX;
    }
    return x < INT32_MIN ? INT32_MIN : (int32_t)x;
}

/* x / 2^shift, half away from zero, for a shift from 0 to 31. */
KARAT_INLINE int32_t karat_shift_right_rounding(int32_t x, int32_t shift) {
    const uint32_t mask = ((uint32_t)1 << shift) - 1;
    return (x >> shift) + (((uint32_t)x & mask) > (mask >> 1) + (x < 0));
}

/* (a * b + 2^30) >> 31, for factors that are not both INT32_MIN. */
KARAT_INLINE int32_t karat_multiply_q31(int32_t a, int32_t b) {
#if defined(__thumb__) && !defined(__thumb2__)
    /* A Cortex-M0+ has no long multiply, and libgcc's is a call that makes all 64 bits. */
    const int32_t a_low = a & 0xFFFF;
    const int32_t b_low = b & 0xFFFF;
    const int32_t first = (a >> 16) * b_low + (int32_t)((uint32_t)a_low * (uint32_t)b_low >> 16);
    const int32_t second = (b >> 16) * a_low + (first & 0xFFFF) + (1 << 14);
    return (int32_t)((uint32_t)((a >> 16) * (b >> 16) + (first >> 16)) * 2 +
                     (uint32_t)(second >> 15));
#else
    return (int32_t)(((int64_t)a * b + ((int64_t)1 << 30)) >> 31);
#endif
}

KARAT_INLINE int32_t karat_scale_double_rounding(int32_t acc, karat_multiplier by) {
    if (by.shift > 0) {
        return karat_multiply_q31(karat_saturate_s32(acc * ((int64_t)1 << by.shift)), by.m);
    }
    return karat_shift_right_rounding(karat_multiply_q31(acc, by.m), -by.shift);
}

/* Saturates, which no later clamp to 16 bits or fewer can tell. */
KARAT_INLINE int32_t karat_scale_single_rounding(int32_t acc, karat_multiplier by) {
    const int64_t half = (int64_t)1 << (30 - by.shift);
    return karat_saturate_s32(((int64_t)acc * by.m + half) >> (31 - by.shift));
}

KARAT_INLINE int32_t karat_scale(int32_t acc, karat_multiplier by, karat_requantize rule) {
    return rule == KARAT_REQUANTIZE_SINGLE_ROUNDING ? karat_scale_single_rounding(acc, by)
                                                    : karat_scale_double_rounding(acc, by);
}

/* A 64-bit accumulator is scaled by 15 bits of m. */
KARAT_INLINE int32_t karat_reduced_multiplier(karat_multiplier by) {
    const int32_t rounded = ((by.m >> 15) + 1) >> 1;
    return rounded - (rounded >> 15);
}

int32_t karat_scale_any_wide(int64_t acc, karat_multiplier by);

/* Both rules for a 64-bit accumulator, for a shift up to 14. Saturates. */
static inline int32_t karat_scale_wide(int64_t acc, karat_multiplier by) {
    /* Usually the factor is small, and m can be raised so that the product's second word is all. */
    const int32_t raise = by.shift > -2 || by.shift < -18 ? 0 : 18 + by.shift;
    const uint32_t m = (uint32_t)karat_reduced_multiplier(by) << raise;
    const int64_t high = (acc >> 32) * (int32_t)m + (int64_t)((uint64_t)(uint32_t)acc * m >> 32);
    if (__builtin_expect(by.shift > -2 || high != (int32_t)high, 0)) {
        return karat_scale_any_wide(acc, by);
    }
    const int32_t halves = (int32_t)high >> (raise - 18 - by.shift);
    return halves - (halves >> 1);
}

#endif
