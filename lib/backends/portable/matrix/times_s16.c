#include "backends/portable/matrix/loops.h"

void karat_matrix_times_s16(const karat_matrix *matrix, const int16_t *x, const uint32_t *start,
                            uint32_t *sums) {
    for (size_t i = 0; i < matrix->rows; i++) {
        const int8_t *const row = (const int8_t *)matrix->data + i * matrix->stride;
        uint32_t sum = start[i];
        for (size_t k = matrix->depth; k-- > 0;) {
            sum += (uint32_t)(row[k] * x[k]);
        }
        sums[i] = sum;
    }
}
