/* The fixed-point softmaxes, bit for bit TFLite Micro's. */
#ifndef KARAT_PORTABLE_SOFTMAX_FIXED_H
#define KARAT_PORTABLE_SOFTMAX_FIXED_H

#include "backends/portable/rows.h"
#include "math/fixed_point.h"

typedef struct karat_softmax_s16_constants {
    karat_row_walk rows;
    karat_multiplier by; /* from a gap below the maximum to 65535 steps for each 10 */
    karat_requantize rule;
    const int16_t *exp_knots; /* 513 of each; NULL for TFLite Micro's */
    const int16_t *reciprocal_knots;
} karat_softmax_s16_constants;

karat_kernel karat_softmax_s16_portable;

/* From int8, both integer rules give the same. */
typedef struct karat_softmax_s8_params {
    karat_row_walk rows;
    karat_multiplier by;  /* from a gap below the row's maximum to Q5.26; its shift is above 0 */
    int32_t widest_gap;   /* an element further below counts as 0 */
    const int32_t *table; /* karat_softmax_s8_exp of the gaps down to 0; a host always has it */
    int32_t isa;
} karat_softmax_s8_params;

/* The first one's table starts from a gap of 255, and those of the others from the widest. */
karat_kernel karat_softmax_s8_portable;
karat_kernel karat_softmax_s8_s16_portable, karat_log_softmax_s8_portable;

/* n is at least 1. y may be x. */
typedef void karat_softmax_s8_loop(const karat_softmax_s8_params *params, const int8_t *x,
                                   int8_t *y, size_t n);

/* In Q5.26, minus a gap that is at most the widest. */
KARAT_INLINE int32_t karat_softmax_s8_exponent(karat_multiplier by, int32_t gap) {
    return karat_multiply_q31(-gap * (1 << by.shift), by.m);
}

/* In Q0.31, the exponential of an element that lies `gap` below the maximum. */
int32_t karat_softmax_s8_exp(const karat_softmax_s8_params *params, int32_t gap);

enum { KARAT_SOFTMAX_S8_GAPS = 256 };

KARAT_INLINE int32_t karat_softmax_s8_look_up(const int32_t *table, ptrdiff_t highest, int8_t x) {
    return table[KARAT_SOFTMAX_S8_GAPS - 1 - highest + x];
}

/* Sums are in Q12.19. From this one on, every probability rounds to 0. */
#define KARAT_SOFTMAX_S8_FULL_SUM ((uint32_t)1 << 28)

/* 1 / sum, as what turns an exponential into 256ths. For a sum from 1 to below the full one. */
KARAT_INLINE karat_multiplier karat_softmax_s8_reciprocal(uint32_t sum) {
    const karat_multiplier share = karat_fixed_reciprocal(sum);
    return (karat_multiplier){share.m, share.shift - 4};
}

#endif
