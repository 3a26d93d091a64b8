/* The loops of portable/matrix/loops.h. */
#ifndef KARAT_VECTOR_MATRIX_H
#define KARAT_VECTOR_MATRIX_H

#include "backends/portable/matrix/loops.h"
#include "simd/simd.h"

enum { ROWS_TOGETHER = 4 };

KARAT_INLINE void multiply_rows(const karat_matrix *matrix, karat_dtype dtype, const void *x,
                                int32_t offset, const uint32_t *start, uint32_t *sums) {
    const size_t width = 2 * LANES;
    const size_t depth = matrix->depth;

    /* The last vector ends with the row, and leaves out what the one before it had. */
    vs16 fresh = {0};
    for (size_t lane = width - (depth - 1) % width - 1; lane < width; lane++) {
        fresh[lane] = -1;
    }
    for (size_t i = 0; i < matrix->rows; i += ROWS_TOGETHER) {
        const int8_t *rows[ROWS_TOGETHER];
        vu32 totals[ROWS_TOGETHER] = {0};
        UNROLLED for (size_t r = 0; r < ROWS_TOGETHER; r++) {
            rows[r] =
                (const int8_t *)matrix->data + (i + r < matrix->rows ? i + r : i) * matrix->stride;
        }
        for (size_t k = 0; k < depth; k += width) {
            const size_t at = k + width < depth ? k : depth - width;
            vs16 values = dtype == KARAT_INT8
                              ? vs16_widen(KARAT_INT8, (const int8_t *)x + at) + (int16_t)offset
                              : (vs16)vu8_load((const int16_t *)x + at);
            values = at == k ? values : values & fresh;
            UNROLLED for (size_t r = 0; r < ROWS_TOGETHER; r++) {
                totals[r] += (vu32)vs32_dot_pairs(vs16_widen(KARAT_INT8, rows[r] + at), values);
            }
        }
        for (size_t r = 0; r < ROWS_TOGETHER && i + r < matrix->rows; r++) {
            sums[i + r] = start[i + r] + vu32_fold_sum(totals[r]);
        }
    }
}

static void matrix_times_s8(const karat_matrix *matrix, const int8_t *x, int32_t offset,
                            const uint32_t *start, uint32_t *sums) {
    if (matrix->depth < 2 * LANES) {
        karat_matrix_times_s8(matrix, x, offset, start, sums);
    } else {
        multiply_rows(matrix, KARAT_INT8, x, offset, start, sums);
    }
}

static void matrix_times_s16(const karat_matrix *matrix, const int16_t *x, const uint32_t *start,
                             uint32_t *sums) {
    if (matrix->depth < 2 * LANES) {
        karat_matrix_times_s16(matrix, x, start, sums);
    } else {
        multiply_rows(matrix, KARAT_INT16, x, 0, start, sums);
    }
}

/* A product's two halves are summed apart, in runs that are too short to overflow. */
static int64_t dot_s16(const int16_t *a, const int16_t *b, size_t n) {
    enum { RUN = 256 };
    int64_t sum = 0;
    size_t k = 0;
    while (k + 2 * LANES <= n) {
        vu32 high = {0};
        vu32 low = {0};
        for (const size_t end = k + RUN; k < end && k + 2 * LANES <= n; k += 2 * LANES) {
            const vs16 of_a = (vs16)vu8_load(a + k);
            const vs16 of_b = (vs16)vu8_load(b + k);
            high += (vu32)vs32_dot_pairs(of_a >> 8, of_b);
            low += (vu32)vs32_dot_pairs(of_a & 255, of_b);
        }
        sum += (int64_t)(int32_t)vu32_fold_sum(high) * 256 + (int32_t)vu32_fold_sum(low);
    }
    for (; k < n; k++) {
        sum += a[k] * b[k];
    }
    return sum;
}

/* Lanes take rows that lie side by side. Other rows hide each other's latency. */
static void matrix_times_f32(const karat_matrix *matrix, size_t step, const float *x, size_t x_step,
                             float *sums) {
    const float *const data = matrix->data;
    size_t i = 0;
    for (; matrix->stride == 1 && i + LANES <= matrix->rows; i += LANES) {
        vf32 chain = vf32_load(sums + i);
        for (size_t k = 0; k < matrix->depth; k++) {
            chain = vf32_fma(vf32_load(data + i + k * step), vf32_splat(x[k * x_step]), chain);
        }
        vf32_store(sums + i, chain);
    }
    for (; i < matrix->rows; i += ROWS_TOGETHER) {
        size_t rows[ROWS_TOGETHER];
        float chains[ROWS_TOGETHER];
        UNROLLED for (size_t r = 0; r < ROWS_TOGETHER; r++) {
            rows[r] = i + r < matrix->rows ? i + r : i;
            chains[r] = sums[rows[r]];
        }
        for (size_t k = 0; k < matrix->depth; k++) {
            UNROLLED for (size_t r = 0; r < ROWS_TOGETHER; r++) {
                chains[r] =
                    karat_fmaf(data[rows[r] * matrix->stride + k * step], x[k * x_step], chains[r]);
            }
        }
        UNROLLED for (size_t r = 0; r < ROWS_TOGETHER; r++) {
            sums[rows[r]] = chains[r];
        }
    }
}

#endif
