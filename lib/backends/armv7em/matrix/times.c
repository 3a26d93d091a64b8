#include "backends/armv7em/matrix/matrix.h"

static bool copies_start(const karat_matrix *matrix, const uint32_t *start, uint32_t *sums) {
    for (size_t i = 0; matrix->depth == 0 && i < matrix->rows; i++) {
        sums[i] = start[i];
    }
    return matrix->depth == 0;
}

void karat_m4_matrix_times_s8(const karat_matrix *matrix, const int8_t *x, int32_t offset,
                              const uint32_t *start, uint32_t *sums) {
    const karat_m4_matrix rows = {matrix->data, matrix->stride, matrix->depth, matrix->rows};
    if (!copies_start(matrix, start, sums)) {
        karat_m4_add_rows_s8(&rows, x, offset, start, sums);
    }
}

void karat_m4_matrix_times_s16(const karat_matrix *matrix, const int16_t *x, const uint32_t *start,
                               uint32_t *sums) {
    const karat_m4_matrix rows = {matrix->data, matrix->stride, matrix->depth, matrix->rows};
    if (!copies_start(matrix, start, sums)) {
        karat_m4_add_rows_s16(&rows, x, start, sums);
    }
}
