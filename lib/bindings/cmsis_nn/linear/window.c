#include "bindings/cmsis_nn/linear/window.h"

/* Adds to `totals` if there are any. Else returns where the sums are: `sums`, or still `start`. */
KARAT_INLINE const uint32_t *add_window(karat_nn_dtypes dtypes, const karat_nn_window *at,
                                        const int8_t *x, const int8_t *weights, size_t first,
                                        size_t count, const uint32_t *start, uint32_t *sums,
                                        int64_t *totals, size_t rows, size_t runs) {
    for (size_t row = 0; row < rows; row++) {
        for (size_t run = 0; run < runs; run++, start = sums) {
            const void *from = x + (ptrdiff_t)row * at->x_down + (ptrdiff_t)run * at->x_across;
            const size_t weight =
                first * at->depth + at->weight + row * at->weights_down + run * at->weights_across;
            karat_matrix matrix = {dtypes == KARAT_NN_S4 ? weights : weights + weight, at->depth,
                                   at->length, count};
            if (totals != NULL) {
                karat_nn_add_rows_wide(&matrix, from, totals);
            } else if (dtypes == KARAT_NN_S8) {
                karat_m4_matrix_times_s8(&matrix, from, at->x_offset, start, sums);
            } else if (dtypes == KARAT_NN_S4) {
                karat_m4_matrix_times_s4(&matrix, weight, from, at->x_offset, start, sums);
            } else {
                karat_m4_matrix_times_s16(&matrix, from, start, sums);
            }
        }
    }
    return start;
}

KARAT_INLINE void make_rows(karat_nn_dtypes dtypes, const karat_nn_channels *channels,
                            const karat_nn_window *at, const int8_t *x, const int8_t *weights,
                            size_t first, size_t end, int8_t *y) {
    for (; first < end; first += KARAT_NN_AT_ONCE) {
        const size_t count = KARAT_MIN(end - first, (size_t)KARAT_NN_AT_ONCE);
        const uint32_t *start =
            dtypes == KARAT_NN_S16_WIDE ? karat_nn_zeros : karat_nn_start(channels, first);
        uint32_t sums[KARAT_NN_AT_ONCE];
        const uint32_t *result = add_window(dtypes, at, x, weights, first, count, start, sums, NULL,
                                            at->length == 0 ? 0 : at->rows, at->runs);
        void *to = y + first * karat_nn_bytes(dtypes);
        if (karat_nn_bytes(dtypes) == 1) {
            karat_nn_finish_s8(channels, first, count, result, to);
        } else {
            (dtypes == KARAT_NN_S16 ? karat_nn_finish_s16
                                    : karat_nn_finish_wide)(channels, first, count, result, to);
        }
    }
}

#define PARAMETERS                                                                                 \
    const karat_nn_channels *channels, const karat_nn_window *at, const int8_t *x,                 \
        const int8_t *weights, size_t first, size_t end, int8_t *y

void karat_nn_rows_s8(PARAMETERS) {
    make_rows(KARAT_NN_S8, channels, at, x, weights, first, end, y);
}

void karat_nn_fours_s8(PARAMETERS) {
    uint32_t sums[KARAT_NN_AT_ONCE];
    karat_m4_gemv_call call;
    call.weight_stride = at->depth;
    call.groups = at->length / 4;
    call.offsets = karat_both_halves(at->x_offset);
    call.x = x;
    call.out = sums;
    call.channels = NULL;
    do {
        const size_t count = KARAT_MIN((end - first) / 4 * 4, (size_t)KARAT_NN_AT_ONCE);
        call.weights = weights + first * at->depth + at->weight;
        call.out_end = sums + count;
        call.zero_point = (int32_t)((uintptr_t)karat_nn_start(channels, first) - (uintptr_t)sums);
        karat_m4_gemv4_s8(&call);
        karat_nn_finish_s8(channels, first, count, sums, y + first);
        first += count;
    } while (end - first >= 4);
    if (first < end) {
        karat_nn_pairs_s8(channels, at, x, weights, first, end, y);
    }
}

void karat_nn_rows_s4(PARAMETERS) {
    make_rows(KARAT_NN_S4, channels, at, x, weights, first, end, y);
}

void karat_nn_rows_s16(PARAMETERS) {
    make_rows(KARAT_NN_S16, channels, at, x, weights, first, end, y);
}

void karat_nn_rows_wide(PARAMETERS) {
    enum { AT_ONCE = 8 };
    if (at->depth <= KARAT_M4_SAFE_DEPTH) {
        make_rows(KARAT_NN_S16_WIDE, channels, at, x, weights, first, end, y);
        return;
    }
    for (; first < end; first += AT_ONCE) {
        const size_t count = KARAT_MIN(end - first, (size_t)AT_ONCE);
        int64_t totals[AT_ONCE] = {0};
        add_window(KARAT_NN_S16_WIDE, at, x, weights, first, count, NULL, NULL, totals, at->rows,
                   at->runs);
        karat_nn_finish_totals(channels, first, count, totals,
                               karat_at(y, first * sizeof(int16_t)));
    }
}
