#include "backends/portable/matrix/matmul.h"
#include "backends/armv7em/dsp.h"
#include "backends/armv7em/kernels.h"
#include "backends/armv7em/matrix/matrix.h"

static void row_s8(const karat_matmul_constants *product, const karat_matrix *columns,
                   const void *row, void *y) {
    karat_matmul_row_s8(product, columns, row, y, karat_m4_matrix_times_s8);
}

/* Adds two terms to each of two sums. The three loads stay side by side. */
KARAT_INLINE void add_pairs(const int16_t *row, const int16_t *first, const int16_t *second,
                            int64_t sums[2]) {
    __asm__("smlald %Q0, %R0, %2, %3\n\tsmlald %Q1, %R1, %2, %4"
            : "+r"(sums[0]), "+r"(sums[1])
            : "r"(karat_load_word(row)), "r"(karat_load_word(first)), "r"(karat_load_word(second)));
}

KARAT_NOINLINE static void two_dots(const int16_t *row, const int16_t *first, const int16_t *second,
                                    size_t n, int64_t *results) {
    int64_t sums[2] = {0, 0};
    const int16_t *const whole = row + n / 4 * 4;
    for (; row != whole; row += 4, first += 4, second += 4) {
        add_pairs(row, first, second, sums);
        add_pairs(row + 2, first + 2, second + 2, sums);
    }
    for (size_t k = 0; k < n % 4; k++) {
        sums[0] += (int64_t)row[k] * first[k];
        sums[1] += (int64_t)row[k] * second[k];
    }
    results[0] = sums[0];
    results[1] = sums[1];
}

/* An odd last column pairs with itself. */
static void row_s16(const karat_matmul_constants *product, const karat_matrix *columns,
                    const void *row, void *y) {
    const karat_multiplier by = product->wide;
    for (size_t i = 0; i < columns->rows; i += 2) {
        const int16_t *const first = (const int16_t *)columns->data + i * columns->stride;
        const size_t next = i + 1 < columns->rows;
        int64_t sums[2];
        two_dots(row, first, first + next * columns->stride, columns->depth, sums);
        ((int16_t *)y)[i] = (int16_t)karat_saturate_s16(karat_scale_wide(sums[0], by));
        ((int16_t *)y)[i + next] = (int16_t)karat_saturate_s16(karat_scale_wide(sums[1], by));
    }
}

void karat_matmul_s8_armv7em(const void *constants, const void *const *inputs, void *const *outputs,
                             void *scratch) {
    karat_matmul_run(constants, inputs, outputs[0], scratch, sizeof(int8_t), row_s8);
}

void karat_matmul_s16_armv7em(const void *constants, const void *const *inputs,
                              void *const *outputs, void *scratch) {
    karat_matmul_run(constants, inputs, outputs[0], scratch, sizeof(int16_t), row_s16);
}
