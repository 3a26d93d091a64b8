/* The vector loop of the int8 softmax. A row's last vector overlaps the one before it. */
#ifndef KARAT_VECTOR_SOFTMAX_S8_H
#define KARAT_VECTOR_SOFTMAX_S8_H

#include "backends/portable/softmax/fixed.h"
#include "backends/vector/fixed.h"

KARAT_INLINE int32_t highest_byte(const int8_t *x, size_t n) {
    vs32 highest = vs32_widen(KARAT_INT8, x + n - LANES);
    for (size_t i = 0; i + LANES < n; i += LANES) {
        highest = vs32_max(highest, vs32_widen(KARAT_INT8, x + i));
    }
    return (int32_t)vf32_fold_max(__builtin_convertvector(highest, vf32));
}

/* Lane by lane, which most cores do faster than their gather instruction. */
KARAT_INLINE vs32 weights_of(const int32_t *table, int32_t highest, const int8_t *x) {
    vs32 weights = {0};
    UNROLLED for (size_t lane = 0; lane < LANES; lane++) {
        weights[lane] = karat_softmax_s8_look_up(table, highest, x[lane]);
    }
    return weights;
}

/* From Q0.31 to the sum's Q12.19. */
KARAT_INLINE vs32 terms_of(vs32 weights) {
    return (vs32)(((vu32)weights + (1U << 11)) >> 12);
}

KARAT_INLINE void store_probabilities(int8_t *y, vs32 weights, karat_multiplier share) {
    const vs32 product = vs32_multiply_q31(weights, vs32_splat(share.m), (vu64){0} + (1U << 30));
    const vs32 stored = (vs32_shift_right(product, vs32_splat(-1 - share.shift)) + 1 - 256) >> 1;
    const vu8 bytes = vu8_pack(KARAT_INT8, (vs32x4){{stored, stored, stored, stored}});
    __builtin_memcpy(y, &bytes, LANES);
}

static void softmax_s8_row(const karat_softmax_s8_params *params, const int8_t *x, int8_t *y,
                           size_t n) {
    /* Looking up is slow, so the first weights are kept for the second pass. */
    int32_t kept[1024];
    const int32_t *const table = params->table;
    const int32_t highest = highest_byte(x, n);
    const size_t last = n - LANES;
    const vs32 last_weights = weights_of(table, highest, x + last);
    vs32 sums = terms_of(last_weights) & ~vs32_first_lanes(-n % LANES);
    for (size_t i = 0; i < last; i += LANES) {
        const vs32 weights = weights_of(table, highest, x + i);
        if (i < KARAT_COUNT_OF(kept)) {
            vs32_store(kept + i, weights);
        }
        sums = vs32_min(sums + terms_of(weights), vs32_splat(KARAT_SOFTMAX_S8_FULL_SUM));
    }
    /* Sixteen full lanes wrap to 0. */
    const uint32_t sum = vu32_fold_sum((vu32)sums);
    if (sum >= KARAT_SOFTMAX_S8_FULL_SUM || sum == 0) {
        karat_fill_s8(y, INT8_MIN, n);
        return;
    }
    const karat_multiplier share = karat_softmax_s8_reciprocal(sum);
    for (size_t i = 0; i < last; i += LANES) {
        const bool is_kept = i < KARAT_COUNT_OF(kept);
        store_probabilities(
            y + i, is_kept ? vs32_load(kept + i) : weights_of(table, highest, x + i), share);
    }
    store_probabilities(y + last, last_weights, share);
}

#endif
