/* From int8: softmax to int16, and log_softmax. */
#include "backends/portable/softmax/fixed.h"
#include <karat/base.h>

KARAT_INLINE int32_t exponential(const karat_softmax_s8_params *softmax, int32_t gap) {
    if (softmax->table == NULL) {
        return karat_softmax_s8_exp(softmax, gap);
    }
    const int32_t index = softmax->widest_gap - gap;
    return index < 0 ? 0 : softmax->table[index];
}

/* The sum of a row's exponentials is leading * 2^dropped, with 19 bits behind the point. */
typedef struct row_sum {
    int32_t highest;
    int32_t leading;
    int32_t dropped;
} row_sum;

static row_sum sum_of_row(const karat_softmax_s8_params *softmax, const int8_t *x, size_t n) {
    int8_t highest = INT8_MIN;
    for (size_t i = 0; i < n; i++) {
        highest = x[i] > highest ? x[i] : highest;
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < n; i++) {
        sum += ((uint32_t)exponential(softmax, highest - x[i]) + (1U << 11)) >> 12;
    }
    const int32_t dropped = KARAT_MAX(33 - __builtin_clzll(sum), 0);
    return (row_sum){highest, (int32_t)(sum >> dropped), dropped};
}

static void softmax_row(const void *constants, const void *from, void *to, size_t n) {
    const int8_t *const x = from;
    const row_sum sum = sum_of_row(constants, x, n);
    const karat_multiplier share = karat_fixed_reciprocal((uint32_t)sum.leading);
    const int32_t halves = KARAT_MIN(sum.dropped - share.shift - 5, 31);
    for (size_t i = 0; i < n; i++) {
        const int32_t product =
            karat_multiply_q31(share.m, exponential(constants, sum.highest - x[i]));
        ((int16_t *)to)[i] =
            (int16_t)(KARAT_MIN(((product >> halves) + 1) >> 1, 0xFFFF) + INT16_MIN);
    }
}

/* An output is the distance below 0, taken from Q5.26 to 16ths. */
static void log_softmax_row(const void *constants, const void *from, void *to, size_t n) {
    const karat_softmax_s8_params *const softmax = constants;
    const int8_t *const x = from;
    const row_sum sum = sum_of_row(softmax, x, n);
    const uint32_t logarithm = (uint32_t)karat_fixed_log(sum.leading, 12 + sum.dropped);
    for (size_t i = 0; i < n; i++) {
        const int32_t gap = sum.highest - x[i];
        uint32_t steps = 0xFF;
        if (gap <= softmax->widest_gap) {
            const int32_t below = -karat_softmax_s8_exponent(softmax->by, gap);
            steps = KARAT_MIN(((uint32_t)below + logarithm + (1U << 21)) >> 22, steps);
        }
        ((int8_t *)to)[i] = (int8_t)(INT8_MAX - (int32_t)steps);
    }
}

KARAT_ROW_KERNEL(karat_softmax_s8_s16_portable, karat_softmax_s8_params, softmax_row, int8_t,
                 int16_t)
KARAT_ROW_KERNEL(karat_log_softmax_s8_portable, karat_softmax_s8_params, log_softmax_row, int8_t,
                 int8_t)
