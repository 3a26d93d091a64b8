#include "backends/portable/matrix/matmul.h"
#include "backends/armv7em/dsp.h"
#include "backends/armv7em/kernels.h"
#include "backends/armv7em/matrix/matrix.h"

static void row_s8(const karat_matmul_constants *product, const karat_matrix *columns,
                   const void *row, void *y) {
    karat_matmul_row_s8(product, columns, row, y, karat_m4_matrix_times_s8);
}

KARAT_INLINE int64_t add_pair(const int16_t *a, const int16_t *b, int64_t sum) {
    __asm__("smlald %Q0, %R0, %1, %2"
            : "+r"(sum)
            : "r"(karat_load_word(a)), "r"(karat_load_word(b)));
    return sum;
}

static int64_t dot_s16(const int16_t *a, const int16_t *b, size_t n) {
    int64_t sum = 0;
    for (; n >= 4; n -= 4, a += 4, b += 4) {
        sum = add_pair(a + 2, b + 2, add_pair(a, b, sum));
    }
    while (n-- > 0) {
        sum += a[n] * b[n];
    }
    return sum;
}

static void row_s16(const karat_matmul_constants *product, const karat_matrix *columns,
                    const void *row, void *y) {
    karat_matmul_row_s16(product, columns, row, y, dot_s16);
}

void karat_matmul_s8_armv7em(const void *constants, const void *const *inputs, void *const *outputs,
                             void *scratch) {
    karat_matmul_run(constants, inputs, outputs[0], scratch, sizeof(int8_t), row_s8);
}

void karat_matmul_s16_armv7em(const void *constants, const void *const *inputs,
                              void *const *outputs, void *scratch) {
    karat_matmul_run(constants, inputs, outputs[0], scratch, sizeof(int16_t), row_s16);
}
