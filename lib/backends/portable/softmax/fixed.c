#include "backends/portable/softmax/fixed.h"

#include "backends/vector/loops.h"
#include "core/bytes.h"

int32_t karat_softmax_s8_exp(const karat_softmax_s8_params *params, int32_t gap) {
    if (gap > params->widest_gap) {
        return 0;
    }
    /* Every row has a gap of 0, whose exponent need not be worked out. */
    return gap == 0 ? INT32_MAX : karat_fixed_exp(karat_softmax_s8_exponent(params->by, gap), 5);
}

KARAT_INLINE int32_t highest_of(const int8_t *x, size_t n) {
    int32_t even = x[0];
    int32_t odd = x[n - 1];
    for (size_t i = 1; i < n; i += 2) {
        even = KARAT_MAX(even, (int32_t)x[i - 1]);
        odd = KARAT_MAX(odd, (int32_t)x[i]);
    }
    return KARAT_MAX(even, odd);
}

KARAT_INLINE void softmax_as(bool has_table, const karat_softmax_s8_params *params, const int8_t *x,
                             int8_t *y, size_t n) {
    /* Without a table, the first exponentials are kept for the second pass. */
    int32_t kept[32];
    const int32_t *const table = params->table;
    const ptrdiff_t highest = highest_of(x, n);
    uint64_t sum = 0;
    for (size_t i = 0; i < n; i++) {
        const int32_t weight = has_table ? karat_softmax_s8_look_up(table, highest, x[i])
                                         : karat_softmax_s8_exp(params, (int32_t)highest - x[i]);
        if (!has_table && i < KARAT_COUNT_OF(kept)) {
            kept[i] = weight;
        }
        sum += ((uint32_t)weight + (1U << 11)) >> 12;
    }
    if (sum >= KARAT_SOFTMAX_S8_FULL_SUM || sum == 0) {
        karat_set_bytes(y, INT8_MIN, n);
        return;
    }
    /* Nothing is negative, so the two roundings are one sum and one shift. */
    const karat_multiplier share = karat_softmax_s8_reciprocal((uint32_t)sum);
    const int64_t rounding = ((int64_t)1 << 30) + ((int64_t)1 << (30 - share.shift));
    for (size_t i = 0; i < n; i++) {
        const int32_t weight = has_table ? karat_softmax_s8_look_up(table, highest, x[i])
                               : i < KARAT_COUNT_OF(kept)
                                   ? kept[i]
                                   : karat_softmax_s8_exp(params, (int32_t)highest - x[i]);
        const int64_t product = (int64_t)weight * share.m + rounding;
        y[i] = (int8_t)(KARAT_MIN((int32_t)(product >> 32) >> (-1 - share.shift), 255) - 128);
    }
}

static void softmax_row(const karat_softmax_s8_params *params, const int8_t *x, int8_t *y,
                        size_t n) {
    if (KARAT_HOSTED || params->table != NULL) {
        softmax_as(true, params, x, y, n);
    } else {
        softmax_as(false, params, x, y, n);
    }
}

static void do_row(const void *constants, const void *x, void *y, size_t n) {
    const karat_softmax_s8_params *const params = constants;
    KARAT_VECTOR_OR(params->isa, softmax_s8_row, softmax_row)(params, x, y, n);
}

KARAT_ROW_KERNEL(karat_softmax_s8_portable, karat_softmax_s8_params, do_row, int8_t, int8_t)
