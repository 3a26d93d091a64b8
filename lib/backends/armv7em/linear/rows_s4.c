#include "backends/armv7em/dsp.h"
#include "backends/armv7em/linear/gemv.h"
#include "core/element.h"

/* The assembly knows this layout. */
typedef struct gemv_call {
    const int8_t *weights;
    size_t row_bytes;
    uint32_t offsets;
    const int8_t *x;
    const int8_t *x_end; /* a multiple of 8 further on, from 8 to MOST_DEPTH */
    uint32_t *sums;      /* to add to */
    size_t sum_bytes;    /* from one row's to the next's */
    size_t rows;
} gemv_call;

void karat_m4_gemv_s4(const gemv_call *call);

/* So many products, each times 4096, fit 32 bits. */
enum { MOST_DEPTH = 256 };

/* One element of x times the weight at `at` in the first row, for every `step`-th row. */
KARAT_INLINE void add_column(const karat_matrix *matrix, size_t at, int32_t value, size_t step,
                             uint32_t *sum, const uint32_t *end) {
    const int8_t *byte = (const int8_t *)matrix->data + at / 2;
    const size_t row_bytes = step * matrix->stride / 2;
    const size_t lift = at % 2 == 0 ? 28 : 24;
    for (; sum < end; sum += step, byte += row_bytes) {
        *sum += (uint32_t)(value * ((int32_t)((uint32_t)*byte << lift) >> 28));
    }
}

void karat_m4_matrix_times_s4(const karat_matrix *matrix, size_t first, const int8_t *x,
                              int32_t x_offset, const uint32_t *start, uint32_t *sums) {
    for (size_t i = 0; start != sums && i < matrix->rows; i++) {
        sums[i] = start[i];
    }
    /* Under an odd stride every other row starts in the middle of a byte, so they go apart. */
    const size_t step = 1 + matrix->stride % 2;
    const size_t depth = matrix->depth;
    const uint32_t *end = sums + matrix->rows;
    for (size_t row = 0; row < step; row++, first += matrix->stride) {
        for (size_t k = 0; k < depth;) {
            const size_t count = KARAT_MIN(depth - k, (size_t)MOST_DEPTH) / 8 * 8;
            if (count == 0 || (first + k) % 2 != 0) {
                add_column(matrix, first + k, x[k] + x_offset, step, sums + row, end);
                k++;
                continue;
            }
            const gemv_call call = {
                (const int8_t *)matrix->data + (first + k) / 2,
                step * matrix->stride / 2,
                karat_both_halves(x_offset),
                x + k,
                x + k + count,
                sums + row,
                step * sizeof *sums,
                (matrix->rows - row + step - 1) >> (step - 1),
            };
            karat_m4_gemv_s4(&call);
            k += count;
        }
    }
}

/* Each byte's low four bits, with their sign. */
KARAT_INLINE uint32_t extend_signs(uint32_t nibbles) {
    return nibbles + (nibbles & 0x08080808) * (0xF0 / 8);
}

void karat_m4_unpack_s4(int8_t *to, const int8_t *weights, size_t first, size_t count) {
    const int8_t *end = to + count;
    if (first % 2 != 0 && count > 0) {
        *to++ = (int8_t)karat_load_s4(weights, first++);
    }
    for (weights += first / 2; end - to >= 8; to += 8, weights += 4) {
        const uint32_t word = karat_load_word(weights);
        const uint32_t even = extend_signs((word & 0x000F000F) | (word << 4 & 0x0F000F00));
        const uint32_t odd = extend_signs((word >> 8 & 0x000F000F) | (word >> 4 & 0x0F000F00));
        karat_store_word(to, karat_low_halves(even, odd));
        karat_store_word(to + 4, karat_high_halves(even, odd));
    }
    for (size_t i = 0; to != end; i++) {
        *to++ = (int8_t)karat_load_s4(weights, i);
    }
}
