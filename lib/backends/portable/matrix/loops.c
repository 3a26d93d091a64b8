#include "backends/portable/matrix/loops.h"
#include "core/float.h"

/* Two rows share each load of x, which a core with eight registers still has room for. */
void karat_matrix_times_s8(const karat_matrix *matrix, const int8_t *x, int32_t offset,
                           const uint32_t *start, uint32_t *sums) {
    for (size_t i = 0; i < matrix->rows; i += 2) {
        const size_t next = i + 1 < matrix->rows ? i + 1 : i;
        const int8_t *const upper = (const int8_t *)matrix->data + i * matrix->stride;
        const int8_t *const lower = (const int8_t *)matrix->data + next * matrix->stride;
        uint32_t first = start[i];
        uint32_t second = start[next];
        for (size_t k = matrix->depth; k-- > 0;) {
            const int32_t value = x[k] + offset;
            first += (uint32_t)(upper[k] * value);
            second += (uint32_t)(lower[k] * value);
        }
        sums[i] = first;
        sums[next] = second;
    }
}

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
