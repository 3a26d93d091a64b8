#include "backends/portable/matrix/loops.h"
#include "core/float.h"

void karat_matrix_times_f32(const karat_matrix *matrix, size_t step, const float *x, size_t x_step,
                            float *sums) {
    size_t i = 0;
    for (; i + 2 <= matrix->rows; i += 2) {
        const float *const upper = (const float *)matrix->data + i * matrix->stride;
        const float *const lower = upper + matrix->stride;
        float first = sums[i];
        float second = sums[i + 1];
        for (size_t k = 0; k < matrix->depth; k++) {
            first = karat_fmaf(upper[k * step], x[k * x_step], first);
            second = karat_fmaf(lower[k * step], x[k * x_step], second);
        }
        sums[i] = first;
        sums[i + 1] = second;
    }
    if (i < matrix->rows) {
        const float *const row = (const float *)matrix->data + i * matrix->stride;
        float sum = sums[i];
        for (size_t k = 0; k < matrix->depth; k++) {
            sum = karat_fmaf(row[k * step], x[k * x_step], sum);
        }
        sums[i] = sum;
    }
}
