/* LSTM, SVDF and batch matmul, whose constants are those of the portable kernels. */
#ifndef KARAT_ARMV7EM_MATRIX_MATRIX_H
#define KARAT_ARMV7EM_MATRIX_MATRIX_H

#include "backends/armv7em/linear/gemv.h"
#include "backends/armv7em/linear/packed.h"
#include "backends/portable/recurrent/svdf.h"

karat_matrix_s8_loop karat_m4_matrix_times_s8;
karat_matrix_s16_loop karat_m4_matrix_times_s16;
karat_svdf_slide karat_m4_svdf_slide;

/* Of so many rows, or of those before a row that starts a block. */
static inline size_t karat_m4_packed_words(size_t rows, size_t depth) {
    return karat_round_up(rows, KARAT_M4_PACKED_DENSE_BLOCK) * (karat_divide_up(depth, 4) + 1);
}

static inline void karat_m4_packed_times(const uint32_t *packed, size_t depth, size_t first,
                                         size_t count, const int8_t *x, uint32_t *sums) {
    const karat_m4_packed_row rows = {packed + karat_m4_packed_words(first, depth), depth, count,
                                      0};
    karat_m4_gemv_packed_sums(&rows, x, (int32_t *)sums);
}

#endif
