/* LSTM, SVDF and batch matmul, whose constants are those of the portable kernels. */
#ifndef KARAT_ARMV7EM_MATRIX_MATRIX_H
#define KARAT_ARMV7EM_MATRIX_MATRIX_H

#include "backends/armv7em/linear/gemv.h"
#include "backends/armv7em/linear/packed.h"
#include "backends/portable/recurrent/svdf.h"

karat_svdf_slide karat_m4_svdf_slide;

static inline void karat_m4_packed_times(const uint32_t *packed, size_t depth, size_t first,
                                         size_t count, const int8_t *x, uint32_t *sums) {
    const karat_m4_packed_row rows = {packed + karat_m4_packed_words(first, depth), depth, count,
                                      0};
    karat_m4_gemv_packed_sums(&rows, x, (int32_t *)sums);
}

#endif
