#include "bindings/cmsis_nn/linear/outputs.h"

const uint32_t karat_nn_zeros[KARAT_NN_AT_ONCE] = {0};
const uint64_t karat_nn_wide_zeros[KARAT_NN_AT_ONCE] = {0};

int32_t karat_nn_scale_up(int32_t multiplier, int32_t shift, int32_t acc, int32_t zero_point) {
    const int32_t value =
        karat_scale(acc, (karat_multiplier){multiplier, shift}, KARAT_CMSIS_NN_RULE);
    return karat_m4_saturate(value, sizeof(int16_t)) + zero_point;
}

int32_t karat_nn_scale_any_wide(int64_t acc, int32_t multiplier, int32_t shift) {
    return karat_scale_wide(acc, (karat_multiplier){multiplier, shift});
}

KARAT_INLINE void finish(const karat_nn_channels *channels, size_t first, size_t count,
                         const uint32_t *sums, int8_t *y, size_t bytes) {
    const size_t step = channels->step;
    const int32_t *multiplier = channels->multipliers + first * step;
    const int32_t *shift = channels->shifts + first * step;
    const int32_t zero_point = channels->zero_point;
    const karat_stored_range range = channels->range;
    const uint32_t *end = sums + count;
    do {
        const int32_t value = karat_nn_scale((int32_t)*sums++, *multiplier, *shift, zero_point);
        karat_m4_set_element(y, 0, KARAT_CLAMP(value, range.low, range.high), bytes);
        multiplier += step;
        shift += step;
        y += bytes;
    } while (sums != end);
}

void karat_nn_finish_s8(const karat_nn_channels *channels, size_t first, size_t count,
                        const uint32_t *sums, int8_t *y) {
    finish(channels, first, count, sums, y, sizeof(int8_t));
}

void karat_nn_finish_s16(const karat_nn_channels *channels, size_t first, size_t count,
                         const uint32_t *sums, int16_t *y) {
    finish(channels, first, count, sums, (int8_t *)y, sizeof(int16_t));
}

KARAT_INLINE void finish_wide(const karat_nn_channels *channels, size_t first, size_t count,
                              const uint32_t *sums, const int64_t *totals, int16_t *y) {
    const size_t step = channels->step;
    const int32_t *multiplier = channels->multipliers + first * step;
    const int32_t *shift = channels->shifts + first * step;
    const uint64_t *bias = karat_nn_wide_start(channels, first);
    const karat_stored_range range = channels->range;
    const int16_t *end = y + count;
    do {
        const uint64_t acc = (uint64_t)(sums != NULL ? (int32_t)*sums++ : *totals++) + *bias++;
        const int32_t value = karat_nn_scale_wide((int64_t)acc, *multiplier, *shift);
        *y++ = (int16_t)KARAT_CLAMP(value, range.low, range.high);
        multiplier += step;
        shift += step;
    } while (y != end);
}

__attribute__((nonnull)) void karat_nn_finish_wide(const karat_nn_channels *channels, size_t first,
                                                   size_t count, const uint32_t *sums, int16_t *y) {
    finish_wide(channels, first, count, sums, NULL, y);
}

void karat_nn_finish_totals(const karat_nn_channels *channels, size_t first, size_t count,
                            const int64_t *totals, int16_t *y) {
    finish_wide(channels, first, count, NULL, totals, y);
}

void karat_nn_add_rows_wide(karat_matrix *matrix, const int16_t *x, int64_t *totals) {
    uint32_t sums[KARAT_NN_AT_ONCE];
    for (size_t left = matrix->depth; left > 0; left -= matrix->depth) {
        matrix->depth = KARAT_MIN(left, (size_t)KARAT_M4_SAFE_DEPTH);
        karat_m4_matrix_times_s16(matrix, x, karat_nn_zeros, sums);
        for (size_t i = 0; i < matrix->rows; i++) {
            totals[i] += (int32_t)sums[i];
        }
        matrix->data = (const int8_t *)matrix->data + matrix->depth;
        x += matrix->depth;
    }
}
