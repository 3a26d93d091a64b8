#include "backends/portable/matrix/matmul.h"
#include "backends/vector/loops.h"

static void row_s8(const karat_matmul_constants *product, const karat_matrix *columns,
                   const void *row, void *y) {
    karat_matmul_row_s8(product, columns, row, y,
                        KARAT_VECTOR_OR(product->isa, matrix_times_s8, karat_matrix_times_s8));
}

static int64_t dot_s16(const int16_t *a, const int16_t *b, size_t n) {
    int64_t sum = 0;
    for (size_t k = 0; k < n; k++) {
        sum += a[k] * b[k];
    }
    return sum;
}

static void row_s16(const karat_matmul_constants *product, const karat_matrix *columns,
                    const void *row, void *y) {
    karat_matmul_row_s16(product, columns, row, y, KARAT_VECTOR_OR(product->isa, dot_s16, dot_s16));
}

void karat_matmul_s8_portable(const void *constants, const void *const *inputs,
                              void *const *outputs, void *scratch) {
    karat_matmul_run(constants, inputs, outputs[0], scratch, sizeof(int8_t), row_s8);
}

void karat_matmul_s16_portable(const void *constants, const void *const *inputs,
                               void *const *outputs, void *scratch) {
    karat_matmul_run(constants, inputs, outputs[0], scratch, sizeof(int16_t), row_s16);
}
