/* Either integer rule as one multiply-add and one shift, for outputs of at most 16 bits. */
#ifndef KARAT_PORTABLE_MATRIX_RESCALER_H
#define KARAT_PORTABLE_MATRIX_RESCALER_H

#include "core/multiplier.h"
#include <karat/base.h>

/*
 * With n = -shift above 0, double rounding is (acc * m + 2^30 + 2^(30 + n)) >> (31 + n), less 2^31
 * before the shift if acc is negative, and single rounding lacks the 2^30 and that correction.
 * For other shifts the rules agree, and acc is raised until only the high word is wanted.
 */
typedef struct karat_rescaler {
    int64_t nudge;
    int32_t m;
    uint32_t below_zero; /* what a negative acc takes from the nudge */
    int32_t shift;       /* of the high word to the right; if negative, of acc to the left */
} karat_rescaler;

static inline karat_rescaler karat_rescaler_for(karat_multiplier by, bool single_rounding) {
    if (by.shift >= 0) {
        /* Any larger factor saturates 17 bits for every acc but 0, as this one does. */
        return (karat_rescaler){(int64_t)1 << 31, by.m, 0, -1 - KARAT_MIN(by.shift, 20)};
    }
    const int64_t half = (int64_t)1 << (30 - by.shift);
    return single_rounding ? (karat_rescaler){half, by.m, 0, -1 - by.shift}
                           : (karat_rescaler){half + (1 << 30), by.m, 1U << 31, -1 - by.shift};
}

/* For a shift that is not negative. */
KARAT_INLINE int32_t karat_rescale_down(const karat_rescaler *by, int32_t acc) {
    const int64_t nudge = by->nudge - ((uint32_t)acc & by->below_zero);
    return (int32_t)(((int64_t)acc * by->m + nudge) >> 32) >> by->shift;
}

/* Exact within 17 bits, and beyond them where the exact result is. */
KARAT_INLINE int32_t karat_rescale(const karat_rescaler *by, int32_t acc) {
    if (__builtin_expect(by->shift < 0, 0)) {
        const int32_t most = 1 << (30 + by->shift);
        const int32_t raised = KARAT_CLAMP(acc, -most, most) * (1 << -by->shift);
        return (int32_t)(((int64_t)raised * by->m + by->nudge) >> 32);
    }
    return karat_rescale_down(by, acc);
}

KARAT_INLINE int32_t karat_saturate_s8(int32_t x) {
#ifdef __ARM_FEATURE_SAT
    __asm__("ssat %0, #8, %0" : "+r"(x));
    return x;
#else
    return KARAT_CLAMP(x, INT8_MIN, INT8_MAX);
#endif
}

KARAT_INLINE int32_t karat_saturate_s16(int32_t x) {
#ifdef __ARM_FEATURE_SAT
    __asm__("ssat %0, #16, %0" : "+r"(x));
    return x;
#else
    return KARAT_CLAMP(x, INT16_MIN, INT16_MAX);
#endif
}

#endif
