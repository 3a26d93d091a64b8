#include "backends/armv7em/dsp.h"
#include "backends/armv7em/linear/gemv.h"

/* The whole groups of four elements, of which there are some. */
KARAT_INLINE void add_groups(const karat_matrix *matrix, const void *x, uint32_t offsets,
                             const uint32_t *start, uint32_t *sums, size_t bytes) {
    karat_m4_gemv *const two_rows = bytes == 1 ? karat_m4_gemv2_s8 : karat_m4_gemv2_s16;
    const size_t rows = matrix->rows;
    const size_t fours = rows - rows % 4;
    karat_m4_gemv_call call;
    call.weights = matrix->data;
    call.weight_stride = matrix->stride;
    call.groups = matrix->depth / 4;
    call.offsets = offsets;
    call.x = x;
    call.out = sums;
    call.channels = NULL;
    call.zero_point = (int32_t)((uintptr_t)start - (uintptr_t)sums);
    if (fours > 0) {
        call.out_end = sums + fours;
        (bytes == 1 ? karat_m4_gemv4_s8 : karat_m4_gemv4_s16)(&call);
    }
    if (rows % 4 >= 2) {
        call.weights += fours * call.weight_stride;
        call.out = sums + fours;
        call.out_end = sums + fours + 2;
        two_rows(&call);
    }
    if (rows % 2 != 0) {
        /* An odd row pairs with itself, and the spare sum is dropped. */
        uint32_t two[2] = {start[rows - 1], 0};
        call.weights = (const int8_t *)matrix->data + (rows - 1) * call.weight_stride;
        call.weight_stride = 0;
        call.out = two;
        call.out_end = two + 2;
        call.zero_point = 0;
        two_rows(&call);
        sums[rows - 1] = two[0];
    }
}

/* The last two or three elements, as a group that ends with them. */
KARAT_INLINE void add_last_group(const karat_matrix *matrix, const int8_t *x, uint32_t offsets,
                                 uint32_t *sums, size_t bytes) {
    const size_t stride = matrix->stride;
    const uint32_t first = karat_load_word(x + (matrix->depth - 4) * bytes);
    const uint32_t last = karat_load_word(x + matrix->depth * bytes - 4);
    uint32_t even = bytes == 1 ? karat_add_even_bytes(offsets, last) : last << 16;
    uint32_t odd = bytes == 1 ? karat_add_odd_bytes(offsets, last) : karat_high_halves(first, last);
    even &= 0xFFFF0000;
    odd &= matrix->depth % 4 == 3 ? UINT32_MAX : 0xFFFF0000;
    const int8_t *weights = (const int8_t *)matrix->data + matrix->depth - 4;
    for (const uint32_t *end = sums + matrix->rows; sums != end; sums++, weights += stride) {
        const uint32_t four = karat_load_word(weights);
        *sums = karat_smlad(karat_odd_bytes(four), odd,
                            karat_smlad(karat_even_bytes(four), even, *sums));
    }
}

KARAT_INLINE void times(const karat_matrix *matrix, const void *x, int32_t offset,
                        const uint32_t *start, uint32_t *sums, size_t bytes) {
    size_t k = matrix->depth - matrix->depth % 4;
    if (k > 0) {
        add_groups(matrix, x, karat_both_halves(offset), start, sums, bytes);
        if (matrix->depth % 4 > 1) {
            add_last_group(matrix, x, karat_both_halves(offset), sums, bytes);
            return;
        }
        start = sums;
    }
    for (; k < matrix->depth; k++, start = sums) {
        const int32_t value = karat_m4_element(x, k, bytes) + offset;
        const int8_t *weight = (const int8_t *)matrix->data + k;
        const size_t stride = matrix->stride;
        for (uint32_t *sum = sums, *end = sums + matrix->rows; sum != end; weight += stride) {
            *sum++ = *start++ + (uint32_t)(value * *weight);
        }
    }
    for (size_t i = 0; start != sums && i < matrix->rows; i++) {
        sums[i] = start[i];
    }
}

void karat_m4_matrix_times_s8(const karat_matrix *matrix, const int8_t *x, int32_t offset,
                              const uint32_t *start, uint32_t *sums) {
    times(matrix, x, offset, start, sums, sizeof(int8_t));
}

void karat_m4_matrix_times_s16(const karat_matrix *matrix, const int16_t *x, const uint32_t *start,
                               uint32_t *sums) {
    times(matrix, x, 0, start, sums, sizeof(int16_t));
}
