#include "bindings/cmsis_nn/linear/outputs.h"
#include "backends/armv7em/linear/plan.h"

const uint32_t karat_nn_zeros[KARAT_NN_AT_ONCE] = {0};

/* With the zero point. */
KARAT_INLINE int32_t scale(int32_t acc, int32_t multiplier, int32_t shift, int32_t zero_point) {
    const bool once = KARAT_CMSIS_NN_RULE == KARAT_REQUANTIZE_SINGLE_ROUNDING;
    if (__builtin_expect(shift >= 0, 0)) {
        const karat_multiplier by = {multiplier, shift};
        const int32_t value =
            once ? karat_scale_single_rounding(acc, by) : karat_scale_double_rounding(acc, by);
        return karat_m4_saturate(value, sizeof(int16_t)) + zero_point;
    }
    /* As in karat_m4_channel, but for any multiplier: a small one doubles without wrapping. */
    const int32_t doubled = (int32_t)((uint32_t)multiplier << 1);
    const int32_t wrapped = acc & doubled >> 31;
    int32_t t = once ? karat_smmla(acc, doubled, wrapped) : karat_smmlar(acc, doubled, wrapped);
    t += once ? 0 : t >> 31;
    return (((t >> ~shift) + 1) >> 1) + zero_point;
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
        const int32_t value = scale((int32_t)*sums++, *multiplier, *shift, zero_point);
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

void karat_nn_finish_wide(const karat_nn_channels *channels, size_t first, size_t count,
                          const int64_t *totals, int16_t *y) {
    const int64_t *bias = channels->bias;
    const karat_stored_range range = channels->range;
    for (size_t o = first; o < first + count; o++) {
        const int64_t acc = (int64_t)((uint64_t)*totals++ + (bias == NULL ? 0 : (uint64_t)bias[o]));
        const karat_multiplier by = {channels->multipliers[o * channels->step],
                                     channels->shifts[o * channels->step]};
        int32_t value = 0;
        if (acc == (int32_t)acc && by.shift < -1) {
            value =
                ((karat_smmla((int32_t)acc, karat_m4_cut_multiplier(by.m), 0) >> (-2 - by.shift)) +
                 1) >>
                1;
        } else {
            value = karat_scale_wide(acc, by);
        }
        *y++ = (int16_t)KARAT_CLAMP(value, range.low, range.high);
    }
}

void karat_nn_add_rows_wide(karat_m4_matrix *matrix, const int16_t *x, int64_t *totals) {
    uint32_t sums[KARAT_NN_AT_ONCE];
    for (size_t left = matrix->depth; left > 0; left -= matrix->depth) {
        matrix->depth = KARAT_MIN(left, (size_t)KARAT_M4_SAFE_DEPTH);
        karat_m4_add_rows_s16(matrix, x, karat_nn_zeros, sums);
        for (size_t i = 0; i < matrix->rows; i++) {
            totals[i] += (int32_t)sums[i];
        }
        matrix->weights += matrix->depth;
        x += matrix->depth;
    }
}
