#include "backends/portable/reduce/rows.h"

#include "backends/portable/map/real.h"
#include "backends/portable/reduce/tree.h"
#include <karat/base.h>

KARAT_INLINE void fold_with(karat_binary_op op, float *to, bool onto, karat_rows rows) {
    const float *const from = rows.data;
    const size_t end = rows.count * rows.stride;
    for (size_t i = 0; i < rows.width; i++) {
        float folded = onto ? karat_apply_binary(op, to[i], from[i]) : from[i];
        for (size_t row = rows.stride; row < end; row += rows.stride) {
            folded = karat_apply_binary(op, folded, from[row + i]);
        }
        to[i] = folded;
    }
}

void karat_add_rows(float *to, bool onto, const karat_rows *rows) {
    fold_with(KARAT_ADD, to, onto, *rows);
}

void karat_max_rows(float *to, bool onto, const karat_rows *rows) {
    fold_with(KARAT_MAXIMUM, to, onto, *rows);
}

static float sum_block(const float *x, size_t n) {
    float lanes[KARAT_SUM_LANES];
    const size_t live = KARAT_MIN(n, (size_t)KARAT_SUM_LANES);
    for (size_t lane = 0; lane < live; lane++) {
        float chain = x[lane];
        for (size_t i = lane + KARAT_SUM_LANES; i < n; i += KARAT_SUM_LANES) {
            chain += x[i];
        }
        lanes[lane] = chain;
    }
    return karat_fold_lanes(lanes, live);
}

void karat_sum_each_row(float *sums, const karat_rows *rows) {
    for (size_t row = 0; row < rows->count; row++) {
        const float *const x = (const float *)rows->data + row * rows->stride;
        karat_pairwise pairwise;
        karat_pairwise_start(&pairwise);
        for (size_t i = 0; i < rows->width; i += KARAT_SUM_BLOCK) {
            karat_pairwise_add(
                &pairwise, sum_block(x + i, KARAT_MIN(rows->width - i, (size_t)KARAT_SUM_BLOCK)));
        }
        sums[row] = karat_pairwise_total(&pairwise);
    }
}

void karat_sum_few_rows(float *sums, const karat_few_rows *rows) {
    const size_t live = KARAT_MIN(rows->count, (size_t)KARAT_SUM_LANES);
    for (size_t i = 0; i < rows->width; i++) {
        float lanes[KARAT_SUM_LANES];
        for (size_t row = 0; row < rows->count; row++) {
            karat_add_to_lane(lanes, row, rows->data[rows->offsets[row] + i]);
        }
        sums[i] = karat_fold_lanes(lanes, live);
    }
}

void karat_end_sums(const karat_ending *ending, const float *x, float *y, size_t n) {
    const karat_ending end = *ending;
    for (size_t i = 0; i < n; i++) {
        const float sum = x[i] + end.start;
        y[i] = karat_clamp_real(end.divisor == 1.0F ? sum : sum / end.divisor, end.range);
    }
}
