#include "backends/armv7em/dsp.h"
#include "backends/armv7em/linear/gemv.h"

/* The last two or three elements of int8 rows, as a group that ends with them. */
KARAT_INLINE void add_last_group(const karat_m4_matrix *matrix, const int8_t *x, uint32_t offsets,
                                 uint32_t *sums) {
    const size_t stride = matrix->stride;
    const uint32_t word = karat_load_word(x + matrix->depth - 4);
    const uint32_t even = karat_add_even_bytes(offsets, word) & 0xFFFF0000;
    const uint32_t odd =
        karat_add_odd_bytes(offsets, word) & (matrix->depth % 4 == 3 ? UINT32_MAX : 0xFFFF0000);
    const int8_t *weights = matrix->weights + matrix->depth - 4;
    for (const uint32_t *end = sums + matrix->rows; sums != end; sums++, weights += stride) {
        const uint32_t four = karat_load_word(weights);
        *sums = karat_smlad(karat_odd_bytes(four), odd,
                            karat_smlad(karat_even_bytes(four), even, *sums));
    }
}

KARAT_INLINE void add_rows(const karat_m4_matrix *matrix, const void *x, int32_t x_offset,
                           const uint32_t *start, uint32_t *sums, size_t bytes) {
    const size_t rows = matrix->rows;
    const size_t stride = matrix->stride;
    const size_t groups = matrix->depth / 4;
    size_t done = groups == 0 ? rows : rows - rows % 4;
    karat_m4_gemv_call call = {matrix->weights,
                               stride,
                               groups,
                               karat_both_halves(x_offset),
                               x,
                               sums,
                               sums + done,
                               NULL,
                               (int32_t)((uintptr_t)start - (uintptr_t)sums),
                               0};
    if (groups > 0 && done > 0) {
        (bytes == 1 ? karat_m4_gemv4_s8 : karat_m4_gemv4_s16)(&call);
    }
    for (; done < rows; done += 2) {
        /* An odd row pairs with itself. */
        const size_t partner = rows - done > 1;
        uint32_t two[2] = {start[done], start[done + partner]};
        call.weights = matrix->weights + done * stride;
        call.weight_stride = partner * stride;
        call.out = two;
        call.out_end = two + 2;
        call.zero_point = 0;
        (bytes == 1 ? karat_m4_gemv2_s8 : karat_m4_gemv2_s16)(&call);
        sums[done] = two[0];
        sums[done + partner] = two[1];
    }
    const uint32_t *from = groups == 0 ? start : sums;
    if (bytes == 1 && groups > 0 && matrix->depth % 4 > 1) {
        add_last_group(matrix, x, call.offsets, sums);
        return;
    }
    for (size_t k = 4 * groups; k < matrix->depth; k++, from = sums) {
        const int32_t value = karat_m4_element(x, k, bytes) + x_offset;
        const int8_t *weight = matrix->weights + k;
        for (size_t i = 0; i < rows; i++, weight += stride) {
            sums[i] = from[i] + (uint32_t)(value * *weight);
        }
    }
}

void karat_m4_add_rows_s8(const karat_m4_matrix *matrix, const int8_t *x, int32_t x_offset,
                          const uint32_t *start, uint32_t *sums) {
    add_rows(matrix, x, x_offset, start, sums, sizeof(int8_t));
}

void karat_m4_add_rows_s16(const karat_m4_matrix *matrix, const int16_t *x, const uint32_t *start,
                           uint32_t *sums) {
    add_rows(matrix, x, 0, start, sums, sizeof(int16_t));
}
